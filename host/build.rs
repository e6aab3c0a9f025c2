//! A release carries its agents: `BOARDPERF_EMBED_AGENTS` names the folder that has all three.

fn main() {
    println!("cargo::rustc-check-cfg=cfg(embedded_agents)");
    println!("cargo::rerun-if-env-changed=BOARDPERF_EMBED_AGENTS");
    if std::env::var_os("BOARDPERF_EMBED_AGENTS").is_some() {
        println!("cargo::rustc-cfg=embedded_agents");
    }
}
