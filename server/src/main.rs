use std::process::ExitCode;

fn main() -> ExitCode {
    countersign_domain::sandbox::run_if_requested().unwrap_or_else(countersign::cli::main)
}
