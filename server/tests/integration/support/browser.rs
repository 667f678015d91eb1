use std::collections::BTreeMap;

use reqwest::{Method, RequestBuilder, Response};
use serde_json::Value;

use super::{PASSWORD, http, in_time};

/// What a browser does over HTTP, with the cookies of one origin.
#[derive(Clone)]
pub struct Browser {
    http: reqwest::Client,
    pub origin: String,
    pub cookies: BTreeMap<String, String>,
}

impl Browser {
    pub fn new(origin: &str) -> Self {
        Self { http: http(), origin: origin.trim_end_matches('/').to_owned(), cookies: BTreeMap::new() }
    }

    pub async fn signed_in(mut self, email: &str) -> Self {
        let response = self.post("/sign-in", &[("email", email), ("password", PASSWORD)]).await;
        assert_eq!(response.status(), 303);
        self
    }

    /// Like a browser, it finds every name under `localhost` on this machine.
    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        let host = self.origin.split_once("://").unwrap().1;
        let port = host.rsplit_once(':').unwrap().1;
        let cookies: Vec<_> = self.cookies.iter().map(|(name, value)| format!("{name}={value}")).collect();
        let request = self.http.request(method, format!("http://127.0.0.1:{port}{path}")).header("host", host);
        if cookies.is_empty() { request } else { request.header("cookie", cookies.join("; ")) }
    }

    pub async fn get(&mut self, path: &str) -> Response {
        self.send(self.request(Method::GET, path)).await
    }

    pub async fn post(&mut self, path: &str, fields: &[(&str, &str)]) -> Response {
        self.send(self.request(Method::POST, path).header("origin", &self.origin).form(fields)).await
    }

    /// The page that `path` leads to.
    pub async fn page(&mut self, path: &str) -> String {
        let mut response = self.get(path).await;
        while response.status().is_redirection() {
            response = self.get(&Self::location(&response)).await;
        }
        response.text().await.unwrap()
    }

    pub async fn stream(&self, path: &str) -> Response {
        self.request(Method::GET, path).header("accept", "text/event-stream").send().await.unwrap()
    }

    /// Reads a stream until it has said `wanted`, and answers all that it said.
    pub async fn hear(stream: &mut Response, wanted: &str) -> String {
        let mut heard = String::new();
        in_time(async {
            while !heard.contains(wanted)
                && let Some(chunk) = stream.chunk().await.unwrap()
            {
                heard += &String::from_utf8_lossy(&chunk);
            }
        })
        .await;
        assert!(heard.contains(wanted), "no {wanted} in {heard}");
        heard
    }

    /// Evaluates a Python expression in the probe app at this origin.
    pub async fn run(&self, expression: &str) -> Value {
        self.request(Method::POST, "/run")
            .body(expression.to_owned())
            .send()
            .await
            .unwrap()
            .json()
            .await
            .unwrap_or_default()
    }

    pub fn location(response: &Response) -> String {
        response.headers()["location"].to_str().unwrap().to_owned()
    }

    async fn send(&mut self, request: RequestBuilder) -> Response {
        let response = request.send().await.unwrap();
        for line in response.headers().get_all("set-cookie") {
            let (name, value) = line.to_str().unwrap().split(';').next().unwrap().split_once('=').unwrap();
            self.cookies.insert(name.to_owned(), value.to_owned());
        }
        response
    }
}
