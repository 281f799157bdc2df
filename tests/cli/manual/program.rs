use chequer::{Error, Problem};

fn main() -> Result<(), Error> {
    let problem = Problem::parse("unguard queen 5x5")?;

    let count = problem.count()?;
    assert_eq!(count.pieces(), Some(5));
    assert_eq!(count.total().to_string(), "10");

    for solution in problem.representatives() {
        let solution = solution?;
        println!("{solution} is {}\n{}", solution.symmetry(), solution.diagram());
    }
    Ok(())
}
