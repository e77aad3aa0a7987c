use proptest::prelude::*;

use super::*;

fn condition(text: &str) -> Expr {
    Formula::parse(Sort::Condition, text).unwrap().expr().unwrap().clone()
}

#[test]
fn signs_bind_as_in_arithmetic() {
    for (text, bracketed) in [
        ("game.a or game.b and not game.c > 1", "game.a or (game.b and (not (game.c > 1)))"),
        ("game.a-1*2 >= 10/2.5", "(game.a - (1 * 2)) >= (10 / 2.5)"),
        ("game.a - 1 - 2 < -game.b % 2", "((game.a - 1) - 2) < ((-game.b) % 2)"),
    ] {
        assert_eq!(condition(text), condition(bracketed), "{text}");
    }
}

#[test]
fn ids_hold_hyphens_slashes_and_numbers() {
    for (written, id) in [
        ("slime-1", "slime-1"),
        ("knight/gun", "knight/gun"),
        ("slime#3", "slime#3"),
        ("12", "12"),
        ("notary", "notary"),
        (r#""a.b"/c"#, "a.b/c"),
        (r#""self""#, "self"),
    ] {
        let subject = Subject::Id(id.into());
        assert_eq!(condition(&format!("{written} is dead")), Expr::Dead(subject.clone()));
        let field = Expr::Field(subject, vec!["Door".into(), "open".into()]);
        assert_eq!(condition(&format!("{written}.Door.open")), field);
    }
}

#[test]
fn a_slip_is_refused_with_its_cause() {
    let long = vec!["1"; 300].join(" + ");
    let deep = "(".repeat(100);
    for (sort, text, cause) in [
        (Sort::Condition, "game.gold = 3", "write `==`"),
        (Sort::Condition, "gold == 3", "like `game.gold`"),
        (Sort::Condition, "gold > 3", "`>` needs a number before it, not `gold`"),
        (Sort::Condition, "game.gold >", "it ends where a value should come"),
        (Sort::Condition, "boss is gone", "expected `dead` or `alive`, not `gone`"),
        (Sort::Condition, "game.a and lit", "`lit` is not like"),
        (Sort::Condition, "game.a > 1,5", "expected the end, not `,5`"),
        (Sort::Condition, &long, "over 256 parts"),
        (Sort::Condition, &deep, "over 64 deep"),
        (Sort::Assignment, "gold += 1", "`gold` is no variable or field"),
        (Sort::Assignment, "game.name = \"Ada\"", "needs a number"),
        (Sort::Words, "a {b} c", "write `{{`"),
    ] {
        let error = Formula::parse(sort, text).unwrap_err();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn a_rename_changes_ids_and_leaves_other_text_as_written() {
    let renamed = |sort, text| {
        let mut formula = Formula::parse(sort, text).unwrap();
        formula.visit_references(&mut |id| *id = format!("old {id}").as_str().into());
        formula.to_string()
    };
    assert_eq!(
        renamed(Sort::Condition, "self.n>1  or player is dead"),
        "self.n>1  or player is dead"
    );
    assert_eq!(renamed(Sort::Assignment, "a.n+=b.n"), r#""old a".n += "old b".n"#);
    assert_eq!(renamed(Sort::Words, "a {{ {a.n}}"), r#"a {{ {"old a".n}}"#);
    assert_eq!(renamed(Sort::Who, "gate"), "old gate");
}

fn number() -> impl Strategy<Value = Expr> {
    let subject = "\\PC{1,6}|game|self|not|a/".prop_map(|id| Subject::Id(id.as_str().into()));
    let leaf = prop_oneof![
        (-1e9..1e9).prop_map(Expr::Number),
        subject.clone().prop_map(Expr::Dead),
        subject.clone().prop_map(|it| Expr::Variable(Scope::Entity(it), "n".into())),
        subject.prop_map(|it| Expr::Field(it, vec!["Door".into(), "open".into()])),
    ];
    let operators =
        [&Operator::ARITHMETIC[..], &Operator::COMPARISONS, &[Operator::And, Operator::Or]];
    leaf.prop_recursive(4, 24, 2, move |inner| {
        let operator = prop::sample::select(operators.concat());
        prop_oneof![
            inner.clone().prop_map(|it| Expr::Not(Box::new(it))),
            (inner.clone(), operator, inner).prop_map(|(a, sign, b)| Expr::binary(a, sign, b)),
        ]
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: prop::test_runner::RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn what_is_written_reads_back_the_same(expr in number()) {
        prop_assert_eq!(condition(&expr.to_string()), expr);
    }

    #[test]
    fn whatever_reads_is_written_so_that_it_reads_again(text in r#"[a-c1 .(){}\[\]"\\@=<+/,:é-]{0,14}"#) {
        for formula in Sort::ALL.into_iter().flat_map(|sort| Formula::parse(sort, &text)) {
            let Some(expr) = formula.expr() else { continue };
            let written = Formula::of(formula.sort(), expr.clone());
            prop_assert_eq!(Formula::parse(formula.sort(), written.text()), Ok(formula));
        }
    }
}
