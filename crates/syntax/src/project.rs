//! Project files (`.mas2j`): their tree and their parser.

use crate::ast::Name;
use crate::parser::{Parsed, Parser};
use crate::token::Kind;
use crate::{Diagnostic, Source, Span, closest};

#[derive(Debug, Default)]
pub struct Project {
    pub infrastructure: Option<Class>,
    pub environment: Option<Class>,
    pub execution_control: Option<Class>,
    pub agents: Vec<Agents>,
    /// The Java classes of the `directives` section.
    pub directives: Vec<Class>,
    pub source_paths: Vec<Value>,
}

/// One line of the `agents` section.
#[derive(Debug)]
pub struct Agents {
    pub name: Name<'static>,
    pub file: Option<Value>,
    pub options: Vec<(Name<'static>, Value)>,
    /// Each class, after the keyword that introduces it, such as `agentClass`.
    pub classes: Vec<(&'static str, Class)>,
    pub count: usize,
}

/// A word, a path, a number or the contents of a string.
#[derive(Clone, Debug)]
pub struct Value {
    pub text: String,
    pub span: Span,
}

/// A Java class with its parameters, which look like classes too.
#[derive(Debug)]
pub struct Class {
    pub name: Value,
    pub parameters: Vec<Class>,
}

const SECTIONS: [&str; 7] = [
    "infrastructure",
    "environment",
    "executionControl",
    "agents",
    "directives",
    "classpath",
    "aslSourcePath",
];
const CLASS_KEYWORDS: [&str; 3] = ["agentClass", "agentArchClass", "beliefBaseClass"];

pub fn parse(source: &'static Source) -> Parsed<Project> {
    Parser::for_file(source).project()
}

impl Parser<'static> {
    fn project(&mut self) -> Parsed<Project> {
        if !self.at_word("MAS") {
            return Err(self.unexpected("`MAS` and the project's name"));
        }
        self.take();
        self.value("the project's name")?;
        self.expect(Kind::OpenBrace, "`{`")?;
        let mut project = Project::default();
        while !self.eat(Kind::CloseBrace) {
            self.section(&mut project)?;
        }
        Ok(project)
    }

    fn section(&mut self, project: &mut Project) -> Parsed<()> {
        let keyword = self.expect(Kind::Atom, "a section such as `agents:`, or `}`")?;
        let name = self.text_of(keyword);
        if !SECTIONS.contains(&name) {
            let hint = match closest(name, SECTIONS) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => format!("the sections are {}", SECTIONS.join(", ")),
            };
            return Err(Diagnostic::error(format!("there is no section `{name}`"))
                .at(keyword, "")
                .hint(hint)
                .into());
        }
        self.expect(Kind::Colon, "`:`")?;
        match name {
            "infrastructure" => project.infrastructure = Some(self.hosted_class()?),
            "environment" => project.environment = Some(self.hosted_class()?),
            "executionControl" => project.execution_control = Some(self.hosted_class()?),
            "agents" => project.agents.extend(self.entries(Self::agents)?),
            "directives" => project.directives.extend(self.entries(Self::directive_class)?),
            "aslSourcePath" => project.source_paths.extend(self.entries(|parser| parser.value("a folder"))?),
            _ => drop(self.entries(|parser| parser.value("a path"))?),
        }
        Ok(())
    }

    fn entries<T>(&mut self, entry: impl Fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut entries = Vec::new();
        while !self.at(Kind::CloseBrace) && self.ahead(1).kind != Kind::Colon {
            entries.push(entry(self)?);
            self.expect(Kind::Semicolon, "`;`")?;
        }
        Ok(entries)
    }

    fn agents(&mut self) -> Parsed<Agents> {
        let span = self.expect(Kind::Atom, "an agent's name, starting with a lower-case letter")?;
        let name = Name { text: self.text_of(span), span };
        let mut agents = Agents { name, file: None, options: Vec::new(), classes: Vec::new(), count: 1 };
        loop {
            let next = self.peek();
            if let Some(keyword) = CLASS_KEYWORDS.into_iter().find(|keyword| self.at_word(keyword)) {
                self.take();
                agents.classes.push((keyword, self.class()?));
            } else if self.eat(Kind::OpenList) {
                agents.options.extend(self.separated(Kind::Comma, Self::option)?);
                self.expect(Kind::CloseList, "`,` or `]`")?;
            } else if self.eat(Kind::Hash) {
                let count = self.text_of(self.peek().span).parse();
                agents.count = count.map_err(|_| self.unexpected("a whole number of agents"))?;
                self.take();
            } else if self.at_word("at") {
                self.take();
                self.value("a host")?;
            } else if self.previous() == span && (in_word(next.kind) || next.kind == Kind::String) {
                agents.file = Some(self.value("a file")?);
            } else {
                return Ok(agents);
            }
        }
    }

    fn option(&mut self) -> Parsed<(Name<'static>, Value)> {
        let span = self.expect(Kind::Atom, "an option's name")?;
        self.expect(Kind::Unify, "`=`")?;
        Ok((Name { text: self.text_of(span), span }, self.value("the option's value")?))
    }

    fn directive_class(&mut self) -> Parsed<Class> {
        self.expect(Kind::Atom, "a directive's name")?;
        self.expect(Kind::Unify, "`=`")?;
        self.class()
    }

    fn hosted_class(&mut self) -> Parsed<Class> {
        let class = self.class()?;
        if self.at_word("at") {
            self.take();
            self.value("a host")?;
        }
        self.eat(Kind::Semicolon);
        Ok(class)
    }

    fn class(&mut self) -> Parsed<Class> {
        let is_list = self.at(Kind::OpenList);
        let name =
            if is_list { Value { text: "[]".into(), span: self.peek().span } } else { self.value("a name")? };
        let (opening, closing) =
            if is_list { (Kind::OpenList, Kind::CloseList) } else { (Kind::Open, Kind::Close) };
        let mut parameters = Vec::new();
        if self.eat(opening) && !self.eat(closing) {
            parameters = self.nested(|parser| parser.separated(Kind::Comma, Self::class))?;
            self.expect(closing, "`,` or a closing bracket")?;
        }
        Ok(Class { name, parameters })
    }

    /// A string, or the tokens up to the next space, as in `src/asl/robot.asl`.
    fn value(&mut self, wanted: &str) -> Parsed<Value> {
        let mut span = self.peek().span;
        if self.eat(Kind::String) {
            let quoted = self.text_of(span);
            return Ok(Value { text: quoted[1..quoted.len() - 1].replace("\\\"", "\""), span });
        }
        if !in_word(self.peek().kind) {
            return Err(self.unexpected(wanted));
        }
        self.take();
        while in_word(self.peek().kind) && self.peek().span.start == span.end {
            span = span.to(self.take().span);
        }
        Ok(Value { text: self.text_of(span).into(), span })
    }
}

fn in_word(kind: Kind) -> bool {
    use Kind::*;
    matches!(kind, Atom | Variable | Number | Stop | Slash | Backslash | Minus | Not | Div | Mod)
}
