fn main() {
    // The default of 1 MiB is too near what a deeply nested script needs when it also compresses a value.
    if std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "wasm32") {
        println!("cargo::rustc-link-arg-cdylib=-zstack-size=4194304");
    }
}
