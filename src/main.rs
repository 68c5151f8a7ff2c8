//! The `stategraph` command.

fn main() -> std::process::ExitCode {
    stategraph::run()
}
