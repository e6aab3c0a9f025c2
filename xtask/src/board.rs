//! `cargo xtask board`: a virtual board to use by hand.

use std::io::{self, BufRead};
use std::thread;

use anyhow::Result;
use boardperf_testbed::board::{self, Master, Options, VirtualBoard};

use crate::setup;

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_enum, default_value_t = Kind::Imx8mp)]
    kind: Kind,
    /// A bus master, as AXI_ID:READ:WRITE[:HERTZ:DUTY], in hex and bytes per second; repeatable
    #[arg(long, value_name = "MASTER")]
    traffic: Vec<Master>,
    /// Add inst_retired to the core PMU; the board's time then drifts from the DDR model's
    #[arg(long)]
    instructions: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// Cortex-A53, and DDR masters counted in bytes
    Imx8mp,
    /// Cortex-A53, and DDR masters counted in bursts
    Imx8mm,
    /// An i.MX8MP whose cores have pointer authentication
    Pauth,
    /// An i.MX8MP with a PMU for each CPU, as on big.LITTLE, and no overflow interrupts
    TwoClusters,
    /// A 32-bit kernel on a Cortex-A7
    Armhf,
}

pub fn run(args: Args) -> Result<()> {
    setup::apt::install(setup::BOARD_PACKAGES)?;
    let options = match args.kind {
        Kind::Imx8mp => Options::IMX8MP,
        Kind::Imx8mm => Options::IMX8MM,
        Kind::Pauth => Options::POINTER_AUTHENTICATION,
        Kind::TwoClusters => Options::TWO_CLUSTERS,
        Kind::Armhf => Options::ARMHF,
    };
    let count_instructions = options.count_instructions || args.instructions;
    let board = VirtualBoard::boot(Options { count_instructions, ..options })?;
    if !args.traffic.is_empty() {
        board.ddr.set_traffic(&args.traffic);
    }
    let (access, port) = (&board.access, board.access.take_port()?);
    println!("# The board is up until Ctrl-C. In another terminal:");
    println!("export BOARDPERF_SSH=\"{}\"", access.ssh_command_line());
    println!("export BOARDPERF_TARGET={}  # or {}", board::ROOT, board::USER);
    println!(
        "export BOARDPERF_TEST_BOARD='{}'  # tests then use it too",
        access.folder().display()
    );
    println!("# boardperf record --port {} -- python3 -c 'sum(range(9**7))'", port.number);
    println!("# boardperf report --stdio --sysroot '{}'", access.sysroot().display());
    println!(
        "# Type a line of masters, such as 0:4e8:1e8 73:1e9:0:60:0.25, to change the traffic."
    );
    for line in io::stdin().lock().lines() {
        match line?.split_whitespace().map(str::parse).collect::<Result<Vec<Master>>>() {
            Ok(masters) => board.ddr.set_traffic(&masters),
            Err(error) => eprintln!("error: {error}"),
        }
    }
    loop {
        thread::park();
    }
}
