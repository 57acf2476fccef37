//! Cuts text into tokens, and words what is wrong with those that are none.

use logos::Logos;

use crate::{Diagnostic, Span};

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[ \t\r\n\x0C\x1A\u{A0}\u{200B}\u{FEFF}]+")]
#[logos(skip(r"//[^\n]*", allow_greedy = true))]
#[logos(skip r"/\*[^*]*\*+([^*/][^*]*\*+)*/")]
pub(crate) enum Kind {
    #[regex(r"([a-z]|\.[A-Za-z_])(\.?[A-Za-z0-9_])*")]
    #[regex(r"'[^'\n]*'")]
    Atom,
    #[regex(r"[A-Z_][A-Za-z0-9_]*")]
    Variable,
    #[regex(r"([0-9]+|[0-9]*\.[0-9]+)([eE][+-]?[0-9]+)?")]
    Number,
    #[regex(r#""([^"\\\n]|\\[^\n])*""#)]
    String,
    #[token("not")]
    Not,
    #[token("div")]
    Div,
    #[token("mod")]
    Mod,
    #[token("(")]
    Open,
    #[token(")")]
    Close,
    #[token("[")]
    OpenList,
    #[token("]")]
    CloseList,
    #[token("{")]
    OpenBrace,
    #[token("}")]
    CloseBrace,
    #[token(",")]
    Comma,
    #[token(".")]
    Stop,
    #[token(";")]
    Semicolon,
    #[token(":")]
    Colon,
    #[token("::")]
    Scope,
    #[token(":-")]
    Neck,
    #[token("<-")]
    Arrow,
    #[token("<:")]
    GoalCondition,
    #[token("@")]
    At,
    #[token("!")]
    Bang,
    #[token("!!")]
    DoubleBang,
    #[token("?")]
    Question,
    #[token("^")]
    Caret,
    #[token("~")]
    Tilde,
    #[token("+")]
    Plus,
    #[token("-")]
    Minus,
    #[token("*")]
    Star,
    #[token("**")]
    DoubleStar,
    #[token("/")]
    Slash,
    #[token("\\")]
    Backslash,
    #[token("#")]
    Hash,
    #[token("&")]
    And,
    #[token("|")]
    Bar,
    #[token("|&|")]
    ForkAll,
    #[token("|||")]
    ForkAny,
    #[token("<")]
    Less,
    #[token("<=")]
    AtMost,
    #[token(">")]
    Greater,
    #[token(">=")]
    AtLeast,
    #[token("==")]
    Equal,
    #[token("\\==")]
    Different,
    #[token("=")]
    Unify,
    #[token("=..")]
    Parts,
    #[regex(r#""([^"\\\n]|\\[^\n])*"#)]
    #[token("/*")]
    Invalid,
    End,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub kind: Kind,
    pub span: Span,
    pub starts_line: bool,
}

/// The tokens of `text`, closed by [`Kind::End`]. `damaged` says that U+FFFD stands for a bad byte.
pub(crate) fn tokenize(text: &str, file: u32, damaged: bool) -> Vec<Token> {
    let mut tokens = Vec::with_capacity(text.len() / 3 + 1);
    let mut last_end = 0;
    for (kind, range) in Kind::lexer(text).spanned() {
        let end = (range.end..text.len()).find(|&end| text.is_char_boundary(end)).unwrap_or(text.len());
        if range.start < last_end {
            continue;
        }
        let unreadable = damaged && text[range.start..end].contains(char::REPLACEMENT_CHARACTER);
        tokens.push(Token {
            kind: kind.ok().filter(|_| !unreadable).unwrap_or(Kind::Invalid),
            span: Span { file, start: range.start as u32, end: end as u32 },
            starts_line: text[last_end..range.start].contains('\n'),
        });
        last_end = end;
    }
    let span = Span { file, start: last_end as u32, end: last_end as u32 };
    tokens.push(Token { kind: Kind::End, span, starts_line: true });
    tokens
}

/// Explains a token of the kind [`Kind::Invalid`].
pub(crate) fn explain_invalid(text: &str, span: Span) -> Diagnostic {
    let first = text.chars().next().unwrap_or(' ');
    let (title, hint) = match first {
        _ if text.contains(char::REPLACEMENT_CHARACTER) => {
            ("this line has bytes that are not UTF-8".into(), "save the file with the encoding UTF-8")
        }
        '\0' => ("this file has zero bytes, as UTF-16 does".into(), "save the file with the encoding UTF-8"),
        '"' => ("this string is never closed".into(), "end it with `\"` on the same line"),
        '\'' => ("this quoted atom is never closed".into(), "end it with `'` on the same line"),
        '/' => ("this comment is never closed".into(), "end it with `*/`"),
        '“' | '”' | '„' | '‘' | '’' => {
            (format!("`{first}` is a typographic quotation mark"), "retype it as a plain `\"` or `'`")
        }
        '–' | '—' | '−' => (format!("`{first}` is a typographic dash"), "retype it as a plain `-`"),
        '←' => ("`←` is a typographic arrow".into(), "retype it as `<-`"),
        '%' => ("`%` is not part of the language".into(), "comments start with `//`; the remainder is `mod`"),
        _ if first.is_alphabetic() => (
            format!("`{first}` cannot be part of a name"),
            "names use the letters a to z; put others in a \"string\" or a 'quoted atom'",
        ),
        _ => (format!("`{}` is not part of the language", first.escape_debug()), "remove it"),
    };
    let end = if first == '/' { span.start + 2 } else { span.end };
    Diagnostic::error(title).at(Span { end, ..span }, "").hint(hint)
}

/// The value of a string token. As in Jason, only `\n` and `\"` are escapes.
pub(crate) fn unquote(token: &str) -> String {
    let inner = &token[1..token.len() - 1];
    if inner.contains('\\') { inner.replace("\\n", "\n").replace("\\\"", "\"") } else { inner.to_owned() }
}
