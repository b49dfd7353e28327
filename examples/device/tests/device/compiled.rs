//! What the kernels become on a GPU. The `device` step of CI runs these.

#[path = "../../../../tests/support/ptx.rs"]
mod ptx;

use ptx::Ptx;

/// Checks that there are so many kernels, and that all are straight code in registers.
fn check(example: &str, kernels: usize) -> Ptx {
    let ptx = Ptx::build(example);
    assert_eq!(ptx.text.matches(".entry ").count(), kernels);
    // A function, a call, memory on the stack, and any table or text.
    for word in [".func", "call", "call.uni", ".local", ".global", ".const"] {
        let line = ptx.text.lines().find(|line| line.split_whitespace().any(|found| found == word));
        assert_eq!(line, None, "in {}", ptx.file.display());
    }
    for architecture in ["sm_80", "sm_90"] {
        let (_, report) = ptx.assemble(architecture);
        let clean =
            report.matches(" 0 bytes stack frame, 0 bytes spill stores, 0 bytes spill loads");
        assert_eq!(clean.count(), kernels, "{report}");
    }
    ptx
}

#[test]
#[ignore = "needs ptxas and the source of core"]
fn no_kernel_has_a_stack_frame_or_a_call_or_text() {
    // The three kernels come with each.
    check("probes", 3 + include_str!("probes.rs").matches("\n    fn ").count());
    let ptx = check("plain", 3 + 3);
    for instruction in ["mma.sync", "ld.shared", "st.shared", "ld.global", "st.global"] {
        assert!(ptx.text.contains(instruction), "there is no {instruction}");
    }
}

#[test]
#[ignore = "needs the source of core"]
fn the_wording_of_errors_compiles() {
    assert!(Ptx::build("worded").text.contains(".entry worded"));
}
