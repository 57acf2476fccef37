//! `--trace`: a line of JSON for each thing that happens. Nothing in it depends on the machine.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use mopsus::{Decision, Future, Measures, Moment, Options, Project, Record, Summary, Term};
use serde_json::{Map, Value, json};

use mopsus_experiment::json;

const VERSION: u32 = 1;

pub struct Trace {
    out: BufWriter<File>,
    /// As last written.
    measures: Measures,
    /// The first failure to write, which ends the run.
    pub trouble: Option<io::Error>,
}

fn texts(terms: &[Term]) -> Vec<String> {
    terms.iter().map(Term::as_source).collect()
}

fn foreseen(agent: &Term, goal: &Term, Future { plans, actions, end, problem, certainty }: &Future) -> Value {
    json!({
      "agent": agent.text(), "goal": goal.as_source(), "plans": texts(plans), "actions": texts(actions),
      "end": end, "problem": problem.as_ref().map(Term::as_source), "certainty": certainty,
    })
}

impl Trace {
    pub fn create(file: &Path, project: &Project, options: &Options) -> io::Result<Trace> {
        let mut trace = Trace {
            out: BufWriter::with_capacity(1 << 16, File::create(file)?),
            measures: Measures::new(),
            trouble: None,
        };
        let limits = options.limits;
        trace.write(&json!({
            "format": "mopsus-trace",
            "version": VERSION,
            "seed": options.seed,
            "ticks": options.ticks,
            "until_us": options.until.map(|time| time.as_micros().min(u64::MAX.into()) as u64),
            "tick_us": project.tick().as_micros() as u64,
            "world": project.world_name(),
            "agents": project.agents().map(|(kind, count)| json!({ "kind": kind, "count": count })).collect::<Value>(),
            "params": project.params().iter().map(|(name, value)| (name.clone(), json!(value.as_source()))).collect::<Map<_, _>>(),
            "limits": {
                "steps": limits.steps, "depth": limits.depth, "term_depth": limits.term_depth,
                "mailbox": limits.mailbox, "agents": options.max_agents, "memory": limits.memory,
            },
        }));
        Ok(trace)
    }

    fn write(&mut self, line: &Value) {
        let written = serde_json::to_writer(&mut self.out, line)
            .map_err(io::Error::from)
            .and_then(|()| self.out.write_all(b"\n"));
        self.trouble = self.trouble.take().or(written.err());
    }

    fn line(&mut self, moment: Moment, kind: &str, fields: Value) {
        let mut line =
            json!({ "tick": moment.tick, "time_us": moment.time.as_micros() as u64, "type": kind });
        if let (Value::Object(line), Value::Object(fields)) = (&mut line, fields) {
            line.extend(fields);
        }
        self.write(&line);
    }

    pub fn record(&mut self, moment: Moment, record: Record) {
        let acting =
            |agent: &Term, action: &Term| json!({ "agent": agent.text(), "action": action.as_source() });
        let (kind, fields) = match record {
            Record::Print { agent, text } => ("print", json!({ "agent": agent, "text": text })),
            Record::Warning { agent, text } => ("warning", json!({ "agent": agent, "text": text })),
            Record::Mail { from, to, performative, content } => (
                "mail",
                json!({ "from": from.text(), "to": to.text(), "performative": performative.text(), "content": content.as_source() }),
            ),
            Record::Birth { agent, kind } => ("birth", json!({ "agent": agent.text(), "kind": kind.text() })),
            Record::Death { agent } => ("death", json!({ "agent": agent.text() })),
            Record::Attempt { agent, action } => ("attempt", acting(agent, action)),
            Record::Begin { agent, action } => ("begin", acting(agent, action)),
            Record::Outcome { agent, action, failure: None } => ("success", acting(agent, action)),
            Record::Outcome { agent, action, failure: Some(reason) } => {
                ("failure", json!({ "agent": agent.text(), "action": action.as_source(), "reason": reason }))
            }
            Record::Event { event } => ("event", json!({ "event": event.as_source() })),
            Record::Fact { fact, is_added } => {
                (if is_added { "add" } else { "remove" }, json!({ "fact": fact.as_source() }))
            }
            Record::Tried { agent, goal, future } => ("future", foreseen(agent, goal, future)),
            Record::Chosen { agent, goal, future } => ("choice", foreseen(agent, goal, future)),
            Record::Decision { agent, decision: Decision { kind, subject, sequel, numbers } } => {
                let mut fields =
                    json!({ "agent": agent.text(), "subject": subject.as_source(), "sequel": texts(sequel) });
                numbers.iter().for_each(|(name, number)| fields[name] = json!(number));
                (*kind, fields)
            }
            Record::Percepts { agent, removed, added } => (
                "percepts",
                json!({ "agent": agent.and_then(Term::text), "removed": texts(removed), "added": texts(added) }),
            ),
        };
        self.line(moment, kind, fields);
    }

    /// Writes those that changed.
    pub fn measured(&mut self, moment: Moment, measures: &Measures) {
        let changed =
            json::measures(measures.iter().filter(|&(name, value)| self.measures.get(name) != Some(value)));
        if !changed.is_empty() {
            self.line(moment, "measures", json!({ "measures": changed }));
            self.measures.clone_from(measures);
        }
    }

    pub fn finish(mut self, summary: &Summary) -> io::Result<()> {
        let fields =
            json!({ "stop": summary.stop.to_string(), "measures": json::measures(&summary.measures) });
        self.line(Moment { tick: summary.ticks, time: summary.time }, "end", fields);
        self.trouble.map_or_else(|| self.out.flush(), Err)
    }
}
