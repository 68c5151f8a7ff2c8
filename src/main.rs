//! The `stategraph` command.

fn main() -> std::process::ExitCode {
    stategraph::run(std::env::args_os().collect()).into()
}
