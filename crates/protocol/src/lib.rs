//! RESP, redis-cli's quoting and reply layout, and numbers as text.
