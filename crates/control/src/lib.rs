//! The server: its HTTP API and its console.
