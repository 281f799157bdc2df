//! The `chequer` program.

fn main() -> std::process::ExitCode {
    chequer::main()
}
