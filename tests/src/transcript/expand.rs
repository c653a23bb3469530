//! Short forms for long commands: `{ab*3}` is `ababab`, and `{1..3:m$}` is `m1 m2 m3`.

/// Works from the right, so an inner pair of braces goes before the pair around it. Other braces stay as they are.
pub fn expand(command: &str) -> String {
    let mut line = command.to_owned();
    for (open, _) in command.rmatch_indices('{') {
        let Some(close) = line[open..].find('}').map(|len| open + len) else { continue };
        let form = &line[open + 1..close];
        if let Some(text) = series(form).or_else(|| repetition(form)) {
            line.replace_range(open..=close, &text);
        }
    }
    line
}

fn series(form: &str) -> Option<String> {
    let (range, template) = form.split_once(':')?;
    let (first, last) = range.split_once("..")?;
    let numbers = first.parse::<i64>().ok()?..=last.parse().ok()?;
    Some(numbers.map(|number| template.replace('$', &number.to_string())).collect::<Vec<_>>().join(" "))
}

fn repetition(form: &str) -> Option<String> {
    let (text, times) = form.rsplit_once('*')?;
    Some(text.repeat(times.parse().ok()?))
}

#[test]
fn forms_nest_and_other_braces_stay() {
    assert_eq!(expand("ZADD {tag} {1..2:$ {w*3}$} {a**2}"), "ZADD {tag} 1 www1 2 www2 a*a*");
}
