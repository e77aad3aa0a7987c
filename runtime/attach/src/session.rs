//! One client's requests: the first must give the token.

use std::sync::Arc;

use foldhash::HashMap;
use levelsmith_format::value::EntityId;
use serde_json::{Value as Json, json};

use crate::answers::Answerer;
use crate::protocol::NOT_A_REQUEST;
use crate::reach::Reach;
use crate::{LiveEntity, PROTOCOL_VERSION, Request};

/// What a [`Server`](crate::Server) knows of one client. Its watches and its pause end with this.
pub struct Session {
    token: String,
    is_greeted: bool,
    alive: Arc<()>,
    sent: HashMap<EntityId, LiveEntity>,
}

impl Session {
    /// A session whose `hello` must give `token`.
    pub fn new(token: &str) -> Self {
        Self {
            token: token.into(),
            is_greeted: false,
            alive: Arc::default(),
            sent: HashMap::default(),
        }
    }

    pub(crate) fn answer(&mut self, line: &[u8], reach: Reach<'_>) -> Result<Json, String> {
        let request = parse(line)?;
        if !self.is_greeted {
            greet(&request, &self.token)?;
            self.is_greeted = true;
            return Ok(json!({ "protocol": PROTOCOL_VERSION }));
        }
        let client = Arc::downgrade(&self.alive);
        Answerer { reach, client, sent: &mut self.sent }.answer(request)
    }
}

fn parse(line: &[u8]) -> Result<Request, String> {
    serde_json::from_slice(line).map_err(|error| format!("{NOT_A_REQUEST}: {error}"))
}

fn greet(request: &Request, secret: &str) -> Result<(), String> {
    let Request::Hello { protocol, token } = request else {
        return Err("the first request must be `hello`, with the token".into());
    };
    // Every byte is compared, so that the time taken tells nothing.
    let difference = token.bytes().zip(secret.bytes()).fold(0, |sum, (a, b)| sum | (a ^ b));
    if std::hint::black_box(difference) != 0 || token.len() != secret.len() {
        Err("the token is wrong".into())
    } else if *protocol != PROTOCOL_VERSION {
        Err(format!("this game speaks protocol {PROTOCOL_VERSION}, not {protocol}"))
    } else {
        Ok(())
    }
}
