//! `mopsus new`

use std::path::Path;
use std::{fs, io};

use mopsus::Errors;

use super::console::Console;
use super::refusal;

const FILES: [(&str, &str); 4] = [
    ("cafe.world", include_str!("template/cafe.world")),
    ("host.asl", include_str!("template/host.asl")),
    ("guest.asl", include_str!("template/guest.asl")),
    ("tests/kettle.asl", include_str!("template/kettle.asl")),
];

pub fn create(folder: &Path, console: &mut Console) -> Result<(), Errors> {
    let shown = folder.display();
    if folder.is_file() || folder.read_dir().is_ok_and(|mut entries| entries.next().is_some()) {
        return Err(refusal(format!("{shown} is there already, and is not an empty folder")));
    }
    write(folder).map_err(|error| refusal(format!("cannot make {shown}: {error}")))?;
    let quoted = if shown.to_string().contains(|next: char| !next.is_alphanumeric() && !"_-./".contains(next))
    {
        format!("'{}'", shown.to_string().replace('\'', r"'\''"))
    } else {
        shown.to_string()
    };
    console.remark(&format!("Made {shown}. Try:\n\n    mopsus run {quoted}\n    mopsus test {quoted}"));
    Ok(())
}

fn write(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder.join("tests"))?;
    let given = folder.canonicalize()?.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let name = given.replace(|next: char| !next.is_ascii_alphanumeric(), "_");
    let name = if name.starts_with(|first: char| first.is_ascii_lowercase()) {
        name
    } else {
        format!("project_{name}")
    };
    fs::write(
        folder.join(format!("{name}.mas2j")),
        format!("MAS {name} {{\n    environment: \"cafe.world\"\n    agents: host; guest #2;\n}}\n"),
    )?;
    FILES.iter().try_for_each(|(file, text)| fs::write(folder.join(file), text))
}
