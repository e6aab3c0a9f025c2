//! Each SoC's events, from its sysfs tree and its table, against the rules of its driver.

use std::collections::BTreeMap;

use boardperf_ddr::Direction::{Both, Read, Write};
use boardperf_ddr::{Filter, Plan, Probe, Whole};
use boardperf_tables::{Catalog, Machine};
use boardperf_wire::BoardChoice;

use super::*;

const IMX8: &str =
    "format/event=config:0-7 format/axi_id=config1:0-15 format/axi_mask=config1:16-31";
const IMX9_FILTER: &str =
    "format/counter=config:8-15 format/axi_id=config1:0-17 format/axi_mask=config2:0-17";
const MESON: &str = "format/event=config:0-7 format/arm=config1:0 format/gpu=config1:1 format/vdec=config1:21 \
    format/usb0=config1:33 format/ethernet=config1:45";

struct Soc {
    controller: Controller,
    selection: Selection,
    layout: Layout,
    plan: Plan,
}

/// `files` are the `PATH=TEXT` of each PMU's folder.
fn catalog(
    compatible: &str,
    pmus: &[&str],
    files: &str,
    board: Option<&str>,
) -> Result<Catalog, Problem> {
    let mut tree =
        BTreeMap::from([("/proc/device-tree/compatible".into(), compatible.replace(' ', "\0"))]);
    for pmu in pmus {
        for file in
            format!("type=9 cpumask=0 perf_event_mux_interval_ms=4 {files}").split_whitespace()
        {
            let (path, text) = file.split_once('=').unwrap();
            tree.insert(format!("/sys/bus/event_source/devices/{pmu}/{path}"), text.to_owned());
        }
    }
    let own = |text: &str| BoardChoice::Files(vec![("own.yaml".into(), text.into())]);
    Catalog::new(Machine::new(tree), &board.map(own).unwrap_or_default())
}

fn imx8(soc: &str, caps: [u8; 3], board: Option<&str>) -> Catalog {
    let [filter, enhanced, per_counter] = caps;
    let caps = format!(
        "caps/filter={filter} caps/enhanced_filter={enhanced} caps/super_filter={per_counter}"
    );
    catalog(&format!("fsl,{soc}-evk fsl,{soc}"), &["imx8_ddr0"], &format!("{IMX8} {caps}"), board)
        .unwrap()
}

fn imx9(soc: &str, event_format: &str) -> Catalog {
    let files = format!("identifier={soc} format/event={event_format} {IMX9_FILTER}");
    catalog(&format!("fsl,{soc}"), &["imx9_ddr0"], &files, None).unwrap()
}

fn prepare(catalog: &Catalog, masters: Option<&str>) -> Result<Soc, Problem> {
    let masters: Option<Vec<_>> = masters.map(|list| list.split(',').map(String::from).collect());
    let controller = Controller::find(catalog)?;
    let selection = Selection::new(&controller, masters.as_deref())?;
    let layout = Layout::new(&controller, &selection)?;
    let settings = DdrSettings { interval: 1_000_000_000, masters, peak: None, is_live: true };
    let plan = layout.plan(&controller, &selection, &settings, 0);
    Ok(Soc { controller, selection, layout, plan })
}

fn refusal(catalog: &Catalog, masters: Option<&str>) -> String {
    format!("{:?}", prepare(catalog, masters).err().unwrap())
}

impl Soc {
    /// The config words of each of a probe's events, and what a count adds.
    fn events(&self, probe: Probe) -> Vec<([u64; 3], f64)> {
        let constant = self.layout.constant.iter().find(|it| it.0 == probe).map(|it| it.1.clone());
        let terms = constant.or_else(|| self.layout.terms(&self.controller, probe)).unwrap();
        let encode =
            |term: &layout::Term| term.encode(&self.controller, &self.controller.sources[0], probe);
        terms.iter().map(|term| (encode(term).unwrap().config, term.factor)).collect()
    }

    fn filter(&self, master: &str) -> Filter {
        let row = self.selection.rows.iter().find(|row| row.name == master).unwrap();
        self.selection.filters[row.parts[0]]
    }

    fn master(&self, master: &str, direction: boardperf_ddr::Direction) -> Vec<([u64; 3], f64)> {
        self.events(Probe::Filtered(self.filter(master), direction))
    }
}

const TOTALS: [Probe; 3] = [Probe::Clock, Probe::Total(Read), Probe::Total(Write)];

#[test]
fn imx8mp_counts_its_totals_without_the_filter_and_its_masters_in_bytes() {
    let soc = prepare(&imx8("imx8mp", [1, 1, 0], None), None).unwrap();
    assert_eq!((&soc.plan.constant[..], soc.plan.whole), (&TOTALS[..], Whole::Total));
    assert_eq!(
        (soc.plan.masters.len(), soc.plan.peak, soc.plan.rotation),
        (28, Some(16e9), Some(0.004))
    );
    assert_eq!(soc.events(Probe::Total(Write)), [([0x2b, 0, 0], 16.0)]);
    assert_eq!(soc.master("npu", Write), [([0x42, 0x73, 0], 1.0)]);
    assert_eq!(soc.master("supermix", Read), [([0x41, 0x000f_0020, 0], 1.0)]);
}

#[test]
fn one_master_keeps_its_counters_and_the_totals_share_the_last() {
    let soc = prepare(&imx8("imx8mp", [1, 1, 0], None), Some("NPU")).unwrap();
    let npu = |direction| Probe::Filtered(soc.filter("npu"), direction);
    assert_eq!(soc.plan.constant, [Probe::Clock, npu(Read), npu(Write)]);
    assert_eq!(soc.plan.shared_totals, [Read, Write]);
}

#[test]
fn masters_count_bursts_on_the_imx8mm_and_on_a_driver_without_the_enhanced_filter() {
    for soc in ["imx8mm", "imx8mp"] {
        let soc = prepare(&imx8(soc, [1, 0, 0], None), None).unwrap();
        assert_eq!(
            (soc.controller.bytes_per_filtered_count(), soc.plan.whole),
            (None, Whole::AnyId)
        );
        assert_eq!(
            soc.events(Probe::Filtered(Filter::ANY_ID, Read)),
            [([0x41, 0xffff_0000, 0], 1.0)]
        );
    }
}

#[test]
fn the_imx8mn_has_half_the_bus_and_no_known_masters() {
    for (soc, bytes) in [("imx8mn", 8.0), ("imx8mq", 16.0)] {
        let catalog = imx8(soc, [1, 0, 0], None);
        assert_eq!(
            prepare(&catalog, None).unwrap().events(Probe::Total(Read)),
            [([0x2a, 0, 0], bytes)]
        );
        assert!(refusal(&catalog, Some("gpu")).contains("board file"));
    }
}

#[test]
fn the_imx8qm_adds_two_controllers_and_has_no_filter() {
    for (compatible, pmus) in
        [("fsl,imx8qm", &["imx8_ddr0", "imx8_ddr1"][..]), ("fsl,imx8qxp", &["imx8_ddr0"])]
    {
        let catalog = catalog(compatible, pmus, &format!("{IMX8} caps/filter=0"), None).unwrap();
        let soc = prepare(&catalog, None).unwrap();
        assert_eq!(
            (soc.controller.sources.len(), &soc.plan.constant[..]),
            (pmus.len(), &TOTALS[..])
        );
        assert_eq!(soc.plan.bytes_per_cycle, Some(16.0 * pmus.len() as f64));
        assert!(soc.plan.masters.is_empty());
        assert!(refusal(&catalog, Some("a53")).contains("has no filter"));
    }
}

#[test]
fn the_imx8dxl_counts_its_totals_through_filters_that_pass_all() {
    let soc = prepare(&imx8("imx8dxl", [0, 0, 1], None), None).unwrap();
    assert_eq!((&soc.plan.constant[..], soc.plan.whole), (&TOTALS[..], Whole::Total));
    assert_eq!(soc.events(Probe::Total(Read)), [([0x41, 0xffff_0000, 0], 8.0)]);
    assert_eq!(soc.master("a35", Write), [([0x42, 0xfff8_0006, 0], 8.0)]);

    let old_kernel = prepare(&imx8("imx8dxl", [0, 0, 0], None), None).unwrap();
    let Err(refusal) = Events::open(old_kernel.controller, old_kernel.layout) else { panic!() };
    assert!(refusal.message.contains("does not program the filter"));
}

#[test]
fn the_imx93_counts_writes_as_a_difference_in_one_group() {
    let soc = prepare(&imx9("imx93", "config:0-7,16-23"), None).unwrap();
    assert_eq!((&soc.plan.constant[..], soc.plan.silence_is_a_fault), (&TOTALS[..], true));
    let writes = soc.events(Probe::Total(Write));
    assert_eq!((writes.len(), writes.iter().map(|it| it.1).sum()), (8, 0.0));
    assert!(writes.iter().all(|(config, _)| config[1..] == [0, 0]));
}

#[test]
fn the_imx95_shares_its_one_write_filter_with_the_total_in_both_encodings() {
    for (format, [counter_2, counter_4]) in
        [("config:0-7,16-23", [0x2_0049, 0x4_0049]), ("config:0-7", [0x249, 0x449])]
    {
        let soc = prepare(&imx9("imx95", format), None).unwrap();
        assert_eq!(soc.plan.constant, [Probe::Clock, Probe::Total(Read)]);
        assert_eq!((&soc.plan.shared_totals[..], soc.plan.whole), (&[Write][..], Whole::Unknown));
        assert_eq!(soc.events(Probe::Total(Write)), [([counter_2, 0, 0], 32.0)]);
        assert_eq!(soc.master("npu", Read), [([counter_4, 0x10, 0x3f0], 32.0)]);
    }
    let one = prepare(&imx9("imx95", "config:0-7,16-23"), Some("npu")).unwrap();
    assert_eq!((one.plan.constant.len(), &one.plan.shared_totals[..]), (4, &[][..]));
}

#[test]
fn imx6_and_rockchip_count_bytes() {
    let mmdc = catalog("fsl,imx6q", &["mmdc0"], "format/event=config:0-63", None).unwrap();
    assert_eq!(prepare(&mmdc, None).unwrap().events(Probe::Total(Write)), [([5, 0, 0], 1.0)]);
    let dfi =
        catalog("rockchip,rk3588", &["rockchip_ddr"], "format/event=config:0-7", None).unwrap();
    let soc = prepare(&dfi, None).unwrap();
    assert_eq!(soc.events(Probe::Total(Read)), [([1, 0, 0], 1.0)]);
    assert_eq!((soc.plan.silence_is_a_fault, soc.plan.peak), (true, None));
}

#[test]
fn amlogic_gives_up_to_four_masters_a_channel_each_and_never_rotates() {
    let catalog = catalog("amlogic,g12b", &["meson_ddr_bw"], MESON, None).unwrap();
    let four = prepare(&catalog, Some("arm,gpu,vdec,usb0")).unwrap();
    assert_eq!(four.master("usb0", Both), [([4, 1 << 33, 0], 16.0)]);
    assert_eq!(four.plan.constant.len(), 5);
    let five = prepare(&catalog, Some("arm,gpu,vdec,usb0,ethernet")).unwrap();
    assert_eq!((&five.plan.constant[..], five.plan.rotation), (&[Probe::Total(Both)][..], None));
    assert_eq!(prepare(&catalog, None).unwrap().plan.masters.len(), 5);
}

#[test]
fn a_carrier_board_has_no_peak_until_its_file_gives_one() {
    let files = format!("{IMX8} caps/filter=1 caps/enhanced_filter=1");
    let carrier = |board| catalog("acme,cam fsl,imx8mp", &["imx8_ddr0"], &files, board).unwrap();
    assert_eq!(prepare(&carrier(None), None).unwrap().plan.peak, None);

    let board = "extends: imx8mp\nddr:\n  peak_bytes_per_s: 8e9\n  bus_bits: 16\n  groups: {camera: [isi1, isp1]}";
    let soc = prepare(&carrier(Some(board)), Some("camera")).unwrap();
    assert_eq!((soc.plan.peak, soc.events(Probe::Total(Read))[0].1), (Some(8e9), 8.0));
    let names: Vec<_> = soc.selection.rows.iter().map(|row| row.name.as_str()).collect();
    assert_eq!(
        (&names[..], &soc.selection.rows[2].parts[..]),
        (&["isi1", "isp1", "camera"][..], &[0, 1][..])
    );
}

#[test]
fn refusals_name_the_fix() {
    let no_driver = catalog("fsl,imx8mp", &[], "", None).unwrap();
    assert!(refusal(&no_driver, None).contains("CONFIG_FSL_IMX8_DDR_PMU"));
    let no_pmu = catalog("brcm,bcm2711", &[], "", None).unwrap();
    assert!(refusal(&no_pmu, None).contains("has no DDR PMU"));
    let unknown_soc = catalog("acme,soc", &["imx8_ddr0"], IMX8, None).unwrap();
    assert!(refusal(&unknown_soc, None).contains("--board"));
    let mistyped = refusal(&imx8("imx8mp", [1, 1, 0], None), Some("npy"));
    assert!(mistyped.contains("did you mean `npu`") && mistyped.contains("lcdif1"));
}

#[test]
fn mistakes_in_a_board_file_are_shown_with_their_line() {
    for (ddr, complaint) in [
        ("peak_bytes_per_s: 16000", "bytes per second"),
        ("bus_bits: 0", "bus_bits"),
        ("groups: {other: [npu]}", "cannot name"),
        ("groups: {npu: [3d]}", "already a master"),
        ("groups: {camera: []}", "no members"),
        ("masters: {fpga: {filters: []}}", "no filter"),
    ] {
        let board = format!("extends: imx8mp\nddr:\n  {ddr}");
        let files = format!("{IMX8} caps/filter=1 caps/enhanced_filter=1");
        // Some are found as the file is read, and others once the masters are known.
        let refusal = match catalog("fsl,imx8mp", &["imx8_ddr0"], &files, Some(&board)) {
            Ok(catalog) => refusal(&catalog, None),
            Err(problem) => format!("{problem:?}"),
        };
        assert!(refusal.contains(complaint) && refusal.contains("own.yaml:3"), "{refusal}");
    }
}
