//! `barrow new`.

use std::path::PathBuf;

use barrow_project::{Template, templates};
use clap::builder::{PossibleValue, PossibleValuesParser};
use serde_json::json;

use crate::output::{Output, Stop, Verdict};

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder to make it in. It must be new or empty.
    dir: PathBuf,
    /// What to start from.
    #[arg(long, value_name = "NAME", default_value = templates()[0].name, value_parser = template_names())]
    template: String,
}

fn template_names() -> PossibleValuesParser {
    PossibleValuesParser::new(templates().iter().map(|template| PossibleValue::new(template.name).help(template.about)))
}

pub fn run(Arguments { dir, template }: Arguments, out: &mut Output) -> Result<Verdict, Stop> {
    Template::named(&template)
        .ok_or_else(|| Stop::Failed(format!("there is no template named {template}")))?
        .create(&dir)?;
    out.object(&json!({ "project": dir.to_string_lossy(), "template": template }))?;
    out.line(format_args!("Made a project in {0}. Open it with: barrow \"{0}\"", dir.display()))?;
    Ok(Verdict::Yes)
}
