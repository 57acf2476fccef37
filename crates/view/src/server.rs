//! Serves the page, on this machine alone. Requests are handed to the thread that has the session.

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use axum::extract::{Request as HttpRequest, State};
use axum::http::{HeaderValue, Method, StatusCode, Uri, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use tokio::sync::oneshot;

use crate::session::Session;
use crate::timeline::Patience;
use crate::view::Request;

const POLICY: &str =
    "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

#[derive(rust_embed::Embed)]
#[folder = "../../web"]
#[include = "index.html"]
#[include = "style.css"]
#[include = "src/*.js"]
struct Page;

type Errand = (Request, oneshot::Sender<Vec<u8>>);

pub struct Server {
    /// With the token.
    pub address: String,
    errands: mpsc::Receiver<Errand>,
    is_interrupted: Arc<AtomicBool>,
}

struct Door {
    hosts: [String; 2],
    authorization: String,
    errands: mpsc::Sender<Errand>,
    is_interrupted: Arc<AtomicBool>,
}

impl Server {
    /// Port 0 is any that is free. The page sets `is_interrupted` to cut a command short.
    pub fn start(port: u16, is_interrupted: Arc<AtomicBool>) -> io::Result<Server> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        let (port, mut secret) = (listener.local_addr()?.port(), [0; 16]);
        getrandom::fill(&mut secret).map_err(|error| io::Error::other(error.to_string()))?;
        let (token, (sender, errands)) = (format!("{:032x}", u128::from_le_bytes(secret)), mpsc::channel());
        // A browser leaves out the port that is HTTP's own.
        let hosts = ["127.0.0.1", "localhost"]
            .map(|host| if port == 80 { host.into() } else { format!("{host}:{port}") });
        let address = format!("http://{}/#token={token}", hosts[0]);
        let door = Arc::new(Door {
            hosts,
            authorization: format!("Bearer {token}"),
            errands: sender,
            is_interrupted: is_interrupted.clone(),
        });
        let router = Router::new()
            .route("/api", post(api))
            .route("/interrupt", post(interrupt))
            .fallback(get(file))
            .layer(middleware::from_fn_with_state(door.clone(), guard))
            .with_state(door);
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let serving = async { axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await };
        std::thread::spawn(move || runtime.block_on(serving));
        Ok(Server { address, errands, is_interrupted })
    }

    /// Answers the page until it is `closed`.
    pub fn serve(&self, session: &mut Session, closed: &AtomicBool) {
        while !closed.load(Ordering::Relaxed) {
            match self.errands.recv_timeout(Duration::from_millis(50)) {
                Ok((request, answer)) => {
                    self.is_interrupted.store(false, Ordering::Relaxed);
                    let patience = Patience { until: None, is_interrupted: self.is_interrupted.clone() };
                    // The page may have gone meanwhile.
                    drop(answer.send(session.answer(&request, patience)));
                }
                Err(mpsc::RecvTimeoutError::Timeout) => {}
                Err(mpsc::RecvTimeoutError::Disconnected) => return,
            }
        }
    }
}

/// Another site can make a browser send requests here, but cannot choose their `Host` or `Origin`. Another user of
/// the machine can, but has no token.
async fn guard(State(door): State<Arc<Door>>, request: HttpRequest, next: Next) -> Response {
    let headers = request.headers();
    let given = |name| headers.get(name).map(HeaderValue::as_bytes);
    let is_own = |host: &[u8]| door.hosts.iter().any(|own| own.as_bytes() == host);
    if !given(header::HOST).is_some_and(is_own)
        || !given(header::ORIGIN).is_none_or(|origin| origin.strip_prefix(b"http://").is_some_and(is_own))
    {
        return (StatusCode::FORBIDDEN, "this is only for the address that `mopsus view` printed")
            .into_response();
    }
    let has_token = given(header::AUTHORIZATION)
        .is_some_and(|given| constant_time_eq::constant_time_eq(given, door.authorization.as_bytes()));
    if request.method() == Method::POST && !has_token {
        return (
            StatusCode::UNAUTHORIZED,
            "open the whole address that `mopsus view` printed, with its token",
        )
            .into_response();
    }
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    (headers, next.run(request).await).into_response()
}

async fn api(
    State(door): State<Arc<Door>>,
    Json(request): Json<Request>,
) -> Result<impl IntoResponse, StatusCode> {
    let (sender, answer) = oneshot::channel();
    door.errands.send((request, sender)).map_err(|_| StatusCode::SERVICE_UNAVAILABLE)?;
    Ok((
        [(header::CONTENT_TYPE, "application/json")],
        answer.await.map_err(|_| StatusCode::SERVICE_UNAVAILABLE)?,
    ))
}

async fn interrupt(State(door): State<Arc<Door>>) -> StatusCode {
    door.is_interrupted.store(true, Ordering::Relaxed);
    StatusCode::NO_CONTENT
}

async fn file(uri: Uri) -> Result<impl IntoResponse, StatusCode> {
    let name = Some(&uri.path()[1..]).filter(|name| !name.is_empty()).unwrap_or("index.html");
    let file = Page::iter()
        .find(|own| own == name)
        .and_then(|name| Page::get(&name))
        .ok_or(StatusCode::NOT_FOUND)?;
    let kind = match name.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        _ => "text/html; charset=utf-8",
    };
    Ok(([(header::CONTENT_TYPE, kind)], file.data))
}
