//! The `mopsus` command.

/// Terms are small and short-lived, which this allocator is made for.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    mopsus::cli::main(std::env::args_os()).into()
}
