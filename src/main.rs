//! The `chequer` program.

#[global_allocator]
static ALLOCATOR: chequer::Allocator = chequer::Allocator;

fn main() -> std::process::ExitCode {
    chequer::main()
}
