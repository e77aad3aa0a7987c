//! The server and the client, with a game that knows nothing of Levelsmith's runtime.

mod served;
mod toy;
