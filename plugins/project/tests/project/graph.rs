//! The edits of the trigger graph.

use barrow_crawl::{Consequence, Trigger};
use barrow_engine::rng::Rng;
use barrow_engine::{path, text};
use barrow_project::TriggerFile;
use barrow_project::graph::{Graph, Kind, Link, Piece, Refusal};
use barrow_triggers::{Condition, FlagValue};

/// Each node is a symbol: a digit is an event, a capital a condition, and a small letter a consequence.
fn piece(symbol: char) -> Piece {
    let (key, value) = (symbol.to_string().into(), FlagValue::Bool(true));
    match symbol {
        'A'..='Z' => Piece::Condition(Condition::FlagEquals { key, value }),
        'a'..='z' => Piece::Consequence(Consequence::SetFlag { key, value }),
        _ => Piece::Event(Trigger { id: key, ..Trigger::default() }),
    }
}

fn symbol(graph: &Graph, node: usize) -> &str {
    match &graph.nodes()[node].piece {
        Piece::Event(Trigger { id: key, .. })
        | Piece::Condition(Condition::FlagEquals { key, .. })
        | Piece::Consequence(Consequence::SetFlag { key, .. }) => key,
        other => panic!("{other:?} has no symbol"),
    }
}

fn height(piece: &Piece) -> i32 {
    [150, 70, 210][piece.kind() as usize]
}

fn graph(chains: &str) -> Graph {
    let mut graph = Graph::of(&TriggerFile::default(), height);
    for chain in chains.split(' ') {
        chain.chars().fold(None, |last, symbol| Some(Link::After(graph.add(piece(symbol), last, None))));
    }
    graph
}

fn node(graph: &Graph, wanted: &str) -> usize {
    (0..graph.nodes().len()).find(|node| symbol(graph, *node) == wanted).unwrap()
}

/// The chains after a trip through the file's text.
fn chains(graph: &Graph) -> String {
    let file: TriggerFile = text::read(&text::write(&graph.to_file()).unwrap()).value.unwrap();
    assert_eq!(file, graph.to_file());
    let graph = Graph::of(&file, height);
    let chain = |chain: &Vec<usize>| chain.iter().map(|node| symbol(&graph, *node)).collect::<String>();
    graph.chains().iter().map(chain).collect::<Vec<_>>().join(" ")
}

fn wired(before: &str, from: &str, to: &str) -> Result<String, Refusal> {
    let mut graph = graph(before);
    let wired = graph.connect(node(&graph, from), node(&graph, to));
    wired.map(|()| chains(&graph)).inspect_err(|_| assert_eq!(chains(&graph), before))
}

fn assert_no_overlap(graph: &Graph) {
    let nodes: Vec<_> = graph.chains().iter().flatten().map(|node| &graph.nodes()[*node]).collect();
    for (index, one) in nodes.iter().enumerate() {
        nodes[..index].iter().for_each(|other| assert!(!one.overlaps(other), "{one:?} covers {other:?}"));
    }
}

#[test]
fn a_wire_joins_inserts_or_reorders_and_loses_no_node() {
    for (before, from, to, after) in [
        ("1A ab", "A", "a", "1Aab"),
        ("1ab xy", "a", "x", "1axyb"),
        ("1ab xy", "y", "b", "1axyb"),
        ("1a AB", "A", "a", "1Aa B"),
        ("1abc", "a", "c", "1acb"),
        ("1ab", "a", "b", "1ab"),
        ("1a 2xy", "a", "y", "1ay 2x"),
        ("A b", "A", "b", "Ab"),
    ] {
        assert_eq!(wired(before, from, to).as_deref(), Ok(after), "{before}: {from} to {to}");
    }
}

#[test]
fn a_wrong_wire_is_refused_and_changes_nothing() {
    for (before, from, to, why) in [
        ("1a A", "a", "A", Refusal::ConditionAfterConsequence),
        ("1A a", "1", "a", Refusal::ConditionAfterConsequence),
        ("1Aa", "1", "a", Refusal::ConditionAfterConsequence),
        ("1ab", "b", "a", Refusal::Loop),
        ("1a", "a", "a", Refusal::Loop),
        ("1a", "a", "1", Refusal::Loop),
        ("1a 2", "a", "2", Refusal::IntoEvent),
    ] {
        assert_eq!(wired(before, from, to), Err(why), "{before}: {from} to {to}");
    }
}

#[test]
fn cutting_leaves_the_rest_loose_and_removing_closes_the_gap() {
    let mut graph = graph("1ABab 2xy");
    graph.remove(&[node(&graph, "B")]);
    assert_eq!(chains(&graph), "1Aab 2xy");
    graph.cut(&[node(&graph, "a")]);
    assert_eq!(chains(&graph), "1A 2xy ab");
    graph.remove(&[node(&graph, "2")]);
    assert_eq!(chains(&graph), "1A xy ab");
    assert_eq!(graph.to_file().canvas.len(), 1);
}

#[test]
fn a_new_node_goes_to_the_nearest_place_that_takes_its_kind() {
    for (before, beside, new, after) in [
        ("1Aab", "b", 'B', "1ABab"),
        ("1Aab", "1", 'x', "1Axab"),
        ("1Aab", "a", 'x', "1Aaxb"),
        ("ab", "b", 'A', "Aab"),
        ("1 ab", "b", '2', "1 2ab"),
        ("1a", "a", '2', "1a 2"),
    ] {
        let mut graph = graph(before);
        graph.add(piece(new), graph.link_near(node(&graph, beside), piece(new).kind()), None);
        assert_eq!(chains(&graph), after);
        assert_no_overlap(&graph);
    }
}

#[test]
fn reordering_stays_within_a_kind_and_keeps_a_row_left_to_right() {
    let mut graph = graph("1Aabc 2 3");
    graph.reorder(node(&graph, "c"), 0);
    graph.reorder(node(&graph, "A"), 9);
    graph.reorder(node(&graph, "1"), 9);
    assert_eq!(chains(&graph), "2 3 1Acab");
    assert!(graph.to_file().canvas["1"].is_sorted());
}

#[test]
fn a_path_of_any_depth_finds_its_node() {
    let graph = graph("1A 2Bab Cx");
    let found = |path: Vec<_>| graph.node_at(&path).map(|node| symbol(&graph, node));
    assert_eq!(found(path!["triggers", 1, "consequences", 1, "key"]), Some("b"));
    assert_eq!(found(path!["triggers", 1, "when", "key"]), Some("2"));
    assert_eq!(found(path!["loose", 0]), Some("C"));
    assert_eq!(found(path!["loose", 0, "consequences", 0]), Some("x"));
    assert_eq!(found(path!["triggers", 0, "conditions", 1]), None);
    assert_eq!(found(path!["triggers", 2]), None);
}

#[test]
fn nodes_without_a_place_cover_no_others() {
    let mut file = graph(&["1Aab 2 3ABCx 4a"; 40].join(" ")).to_file();
    // Ids stand twice, one trigger has too few places, one too many, and one lies as far out as can be.
    file.canvas = [("1", vec![(0, 0)]), ("2", vec![(300, 40), (7, 7)]), ("4", vec![(i32::MIN, i32::MIN)])]
        .map(|(id, at)| (id.into(), at))
        .into();
    file.loose.push(Default::default());
    let graph = Graph::of(&file, height);
    assert_eq!((graph.chains().len(), graph.nodes()[node(&graph, "2")].at), (160, (300, 40)));
    assert_no_overlap(&graph);
}

#[test]
fn random_edits_keep_every_chain_in_order_and_every_node_in_the_file() {
    for seed in 0..30 {
        let (mut rng, mut graph, mut count, mut ids) = (Rng::fork(seed, "graph"), graph("1Aab 2x"), 6, 2..);
        for _ in 0..60 {
            let nodes = graph.chains().concat();
            let [one, other] = [(); 2].map(|()| *rng.pick(&nodes).unwrap());
            match rng.below(8) {
                0 | 1 => _ = graph.connect(one, other),
                2 => graph.cut(&[one, other]),
                3 => graph.reorder(one, rng.below(4)),
                4 if count > 1 => (_, count) = (graph.remove(&[one]), count - 1),
                5 => {
                    count += graph
                        .paste(&graph.copy(&[one, other]), None, |_| format!("t{}", ids.next().unwrap()).into())
                        .len()
                }
                _ => {
                    let piece = piece(*rng.pick(&['A', 'a']).unwrap());
                    graph.add(piece.clone(), graph.link_near(one, piece.kind()), None);
                    count += 1;
                }
            }
            chains(&graph);
            let again = Graph::of(&graph.to_file(), height);
            assert_eq!((again.nodes().len(), again.to_file()), (count, graph.to_file()));
            for chain in graph.chains() {
                assert!(chain.iter().map(|node| graph.kind(*node)).is_sorted());
                assert!(chain[1..].iter().all(|node| graph.kind(*node) != Kind::Event));
                chain.iter().for_each(|node| assert_eq!(graph.node_at(&graph.path(*node).unwrap()), Some(*node)));
            }
        }
        graph.tidy();
        assert_no_overlap(&graph);
    }
}

#[test]
fn an_empty_loose_chain_does_not_shift_the_paths_of_the_others() {
    let mut file = graph("a").to_file();
    file.loose.insert(0, Default::default());
    let (graph, path) = (Graph::of(&file, height), path!["loose", 1, "consequences", 0]);
    assert_eq!((graph.node_at(&path), graph.node_at(&["loose".into(), 0.into()])), (Some(0), None));
    assert_eq!(graph.path(0), Some(path));
}
