//! Runs the stand-in for tests in other languages, which steer it under `/control`.

#[tokio::main(flavor = "current_thread")]
async fn main() -> std::io::Result<()> {
    println!("{}", openrouter_stand_in::StandIn::start().await?.url);
    // Ends with whoever started it.
    tokio::io::copy(&mut tokio::io::stdin(), &mut tokio::io::sink()).await.map(drop)
}
