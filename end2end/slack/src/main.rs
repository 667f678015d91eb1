//! Runs the stand-in for tests in other languages, which read its messages under `/control`.

#[tokio::main(flavor = "current_thread")]
async fn main() -> std::io::Result<()> {
    println!("{}", slack_stand_in::Slack::start().await?.url);
    // Ends with whoever started it.
    tokio::io::copy(&mut tokio::io::stdin(), &mut tokio::io::sink()).await.map(drop)
}
