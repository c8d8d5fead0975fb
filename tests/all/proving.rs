//! `barrow prove`.

use crate::support::{Copy, barrow};

#[test]
fn a_soft_lock_is_told_and_its_witness_leads_to_a_state_that_is_unwinnable() {
    let copy = Copy::of("trap");
    let (root, witness) = (copy.path(""), copy.path("stuck.scenario.ron"));
    let told = barrow(&["prove", &root, "--witness", &witness]);
    assert_eq!(told.status, 1);
    assert!(told.out.starts_with("Soft-lock. After the Brass key is spent on the door pantry_door"), "{}", told.out);
    assert!(told.out.contains("What must be done:") && told.out.contains("each fight is won"), "{}", told.out);

    let after = barrow(&["prove", &root, "--from", &witness, "--json"]).json().remove(0);
    assert_eq!((&after["verdict"], &after["stuck"]), (&"unwinnable".into(), &serde_json::json!([])));
    assert_eq!(after["barriers"][0]["entity"], "vault");
    assert_eq!(barrow(&["prove", &root, "--budget", "1", "--json"]).json()[0]["verdict"], "unknown");
}

#[test]
fn ranges_run_apart_give_the_lines_of_one_run_and_a_stored_sweep_shows_what_an_edit_did() {
    let copy = Copy::of("trap");
    let root = copy.path("");
    let sweep = |seeds, jobs| barrow(&["prove", &root, "--seeds", seeds, "--jobs", jobs, "--json"]);
    let whole = sweep("0..12", "2");
    assert_eq!((whole.status, &whole.out), (1, &(sweep("0..5", "1").out + &sweep("5..12", "3").out)));

    copy.write("sweeps/old.jsonl", &whole.out);
    copy.replace("levels/pantry.level.ron", ", consumes: true", "");
    let again = barrow(&["prove", &root, "--against", &copy.path("sweeps/old.jsonl")]);
    let mended = whole.out.matches("\"soft_lock\"").count();
    assert_eq!(again.status, 0);
    assert!(
        again.out.ends_with(&format!("Of 12 seeds, 12 maps changed, 0 broke and {mended} mended.\n")),
        "{}",
        again.out
    );
}

#[test]
fn a_project_with_errors_or_a_file_that_is_no_sweep_is_refused() {
    let copy = Copy::of("trap");
    let refused = barrow(&["prove", &copy.path(""), "--against", &copy.path("project.ron")]);
    assert!(refused.status == 2 && refused.messages.contains("project.ron: line 1 is not a seed's verdict"));
    copy.replace("project.ron", "start: \"cellars\"", "start: \"nowhere\"");
    assert_eq!(barrow(&["prove", &copy.path("")]).status, 2);
}
