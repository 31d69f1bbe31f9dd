//! The scores, and what the bot, the hint or the replay has to show.

use slide2048::Tile;
use slide2048::coach::Drill;
use slide2048::session::words::grouped;

use super::line::{Line, centered, flow};
use super::pen::{Fact, Pen};
use super::{assist, hint, lesson, review};
use crate::tui::app::App;
use crate::tui::look::canvas::{Area, Canvas, width};
use crate::tui::look::layout::{FOOTER_ROWS, Layout};
use slide2048::session::Mode;
use slide2048::session::Viewer;
use slide2048::session::words;
use slide2048::session::{Control, Hint};

/// Returns the row below what it has written.
pub fn beside(canvas: &mut Canvas, app: &App, layout: &Layout, area: Area) -> i32 {
    // A long hint may go on below the board.
    let area = Area { height: canvas.height - FOOTER_ROWS - area.y, ..area };
    let (theme, game) = (app.theme, app.ctrl.session.game());
    let mut pen = Pen { canvas, theme, area, y: area.y + layout.scale.top() };
    let x = pen.canvas.text(area.x, pen.y, " 2048 ", theme.tile(Tile::CLASSIC_GOAL));
    pen.canvas.text(x + 1, pen.y, &app.ctrl.grid().size().to_string(), theme.strong());
    let seed = match (app.ctrl.mode(), game.seed().index()) {
        (Mode::Assist | Mode::Editor, _) => "assist".to_owned(),
        (Mode::Line, _) => "why".to_owned(),
        (Mode::Trial, _) => "what if".to_owned(),
        (Mode::Puzzle, _) => "your mistakes".to_owned(),
        (Mode::Review, _) => "review".to_owned(),
        (Mode::Practice, index) => format!("practice, try {}", index + 1),
        (_, 0) => format!("seed {}", game.seed().run()),
        (_, index) => format!("seed {}, game {index}", game.seed().run()),
    };
    // A replay may come from a program that has no seeds.
    if app.ctrl.mode() != Mode::Replay {
        pen.y += i32::from(width(&seed) > area.x + area.width - x - 7);
        pen.canvas.text(area.x + area.width - width(&seed).min(area.width), pen.y, &seed, theme.faint());
    }
    pen.y += 1;
    if let Some(label) = game.fours().label() {
        pen.canvas.text(area.x, pen.y, &label, theme.faint());
        pen.y += 1;
    }
    if let Some(entry) = &app.ctrl.assist {
        assist::panel(&mut pen, app, entry);
    } else if matches!(app.ctrl.mode(), Mode::Line | Mode::Puzzle | Mode::Trial) {
        lesson::draw(&mut pen, app);
    } else if let Some(errand) = &app.ctrl.review {
        review::draw(&mut pen, app, &errand.state);
    } else {
        let gain = app.ctrl.last_move.as_ref().map_or(0, |last| last.turn.gain);
        let has_gain = gain > 0 && app.ctrl.mode() != Mode::Practice;
        pen.card(&scores(app), &if has_gain { format!("+{}", grouped(gain)) } else { String::new() });
        app.ctrl.viewer.iter().for_each(|viewer| replay(&mut pen, app, viewer));
    }
    match (app.ctrl.pilot.hint(), app.ctrl.mode()) {
        (_, Mode::Editor | Mode::Line) => {}
        (Some(hint), _) => hint::draw(&mut pen, app, hint),
        _ if app.ctrl.pilot.control() != Control::Player => bot(&mut pen, app),
        (_, Mode::Practice) if app.ctrl.session.history().place() == 0 => task(&mut pen, app),
        (_, Mode::Practice) => lesson::last_move(&mut pen, app),
        (_, Mode::Game) if game.moves() == 0 && !game.has_won() => {
            let rules = format!("Slide the tiles. Two alike merge into one. Make {} to win.", game.goal());
            pen.paragraph(&rules, theme.faint());
        }
        _ => {}
    }
    pen.y.min(area.y + area.height)
}

pub fn around(canvas: &mut Canvas, app: &App, layout: &Layout, above: Area, below: Area) {
    let theme = app.theme;
    let fact = |(label, value): Fact| vec![(format!("{label} "), theme.faint()), (value, theme.strong())];
    let mut items: Vec<Line> = Vec::new();
    if app.ctrl.mode() == Mode::Editor {
        items.push(fact(("Type each tile's number, or", "paste a board".to_owned())));
    } else if let Some(Hint::Given(advice)) = app.ctrl.pilot.hint() {
        items.extend(hint::items(app, advice));
    } else if app.ctrl.pilot.hint().is_some() {
        items.push(fact(("Hint", hint::thinking(app).to_owned())));
    } else if matches!(app.ctrl.mode(), Mode::Line | Mode::Puzzle) {
    } else if let Some(errand) = &app.ctrl.review {
        items.extend(review::facts(app, &errand.state).into_iter().map(fact));
    } else if let Some((advice, played)) = app.ctrl.mark() {
        let choice = played.and_then(|played| advice.choice(played)?.grade.zip(Some(played)));
        items.extend(choice.map(|(grade, played)| fact(("last move", format!("{played}: {grade}")))));
        items.extend(hint::items(app, &advice));
    } else if let Some(viewer) = &app.ctrl.viewer {
        items.extend(replay_facts(app, viewer).into_iter().take(2).map(fact));
    } else if app.ctrl.pilot.control() != Control::Player {
        items.push(fact(("Bot", format!("{} {}", app.ctrl.pilot.spec().name(), bot_state(app)))));
        items.extend(bot_facts(app).into_iter().map(fact));
    }
    if layout.scrolls() {
        let span =
            |first: usize, count: usize, all: usize| format!("{}-{} of {all}", first + 1, first + count);
        items.push(fact(("rows", span(layout.first.0, layout.visible.0, layout.size.rows()))));
        items.push(fact(("columns", span(layout.first.1, layout.visible.1, layout.size.columns()))));
    }
    if app.ctrl.mode() == Mode::Game {
        items.push(fact(("seed", app.ctrl.session.game().seed().run().to_string())));
    }
    let fours = app.ctrl.session.game().fours();
    items.extend((!fours.is_classic()).then(|| fact(("fours", fours.to_string()))));
    let scores = if matches!(app.ctrl.mode(), Mode::Assist | Mode::Editor | Mode::Puzzle | Mode::Line) {
        Vec::new()
    } else {
        scores(app).map(fact).to_vec()
    };
    for (area, items) in [(above, scores), (below, items)] {
        for (y, line) in (area.y..area.y + area.height).zip(flow(items, area.width, theme.text())) {
            centered(canvas, y, &line);
        }
    }
}

fn scores(app: &App) -> [Fact; 4] {
    let (session, game) = (&app.ctrl.session, app.ctrl.session.game());
    if let (Some(practice), Some(tries)) = (session.practice(), &app.ctrl.bot_tries) {
        return [
            ("Goal", practice.goal_name()),
            ("Moves", grouped(game.moves())),
            ("You", practice.rate().to_string()),
            ("The bot", tries.state.to_string()),
        ];
    }
    [
        ("Score", grouped(game.score())),
        (words::best_name(session.marks().kind()), grouped(session.best())),
        ("Moves", grouped(game.moves())),
        ("Goal", format!("{}{}", game.goal(), if game.has_won() { " won" } else { "" })),
    ]
}

fn bot_state(app: &App) -> &'static str {
    match app.ctrl.pilot.control() {
        _ if app.ctrl.pilot.has_failed() => "failed",
        _ if app.ctrl.session.is_finished() => "finished",
        Control::Paused => "paused",
        _ if !app.ctrl.pilot.is_ready() => "loading…",
        _ => "playing",
    }
}

fn bot_facts(app: &App) -> Vec<Fact> {
    let (pilot, unknown) = (&app.ctrl.pilot, || "-".to_owned());
    let mut facts = vec![
        ("depth", pilot.effort().map_or_else(unknown, |effort| effort.depth.to_string())),
        ("rate", pilot.rate().map_or_else(unknown, words::rate)),
        ("speed", pilot.speed().to_string()),
    ];
    facts.extend(pilot.player().judge().map(|judge| ("heuristic", judge.to_owned())));
    facts
}

fn replay_facts(app: &App, viewer: &Viewer) -> [Fact; 4] {
    let history = app.ctrl.session.history();
    let next = history.turn(history.place()).map(|(way, _)| format!("{} {way}", words::arrow(way)));
    let last = history.start().moves() + history.len() as u64;
    [
        ("move", format!("{} of {}", grouped(history.game().moves()), grouped(last))),
        ("next", next.unwrap_or_else(|| "the end".to_owned())),
        ("speed", viewer.clock.speed.to_string()),
        ("player", viewer.player.clone()),
    ]
}

fn bot(pen: &mut Pen, app: &App) {
    let (theme, spec) = (app.theme, app.ctrl.pilot.spec());
    pen.row((&format!("Bot {}", spec.name()), theme.accent()), (bot_state(app), theme.strong()));
    pen.facts(&bot_facts(app));
    pen.y += i32::from(pen.rows_left() > 6);
    let player = app.ctrl.pilot.player();
    let typed =
        spec.settings().filter(|(key, _)| *key != "heuristic").map(|(key, value)| format!("{key}={value}"));
    let left_out = player.keys().into_iter().filter(|key| spec.settings().all(|(name, _)| name != key.name));
    // A default such as "none" would only crowd out the rest.
    let defaults = left_out.filter(|key| {
        !player.is_preset() && !key.is_tuning && key.default.to_string().starts_with(char::is_numeric)
    });
    let pairs: Vec<String> =
        typed.chain(defaults.map(|key| format!("{}={}", key.name, key.default))).collect();
    pen.paragraph(&pairs.join(" "), theme.text());
    pen.aside(player.summary(), theme.faint());
}

fn replay(pen: &mut Pen, app: &App, viewer: &Viewer) {
    let (theme, history) = (app.theme, app.ctrl.session.history());
    pen.row(("Replay", theme.accent()), (if viewer.running { "playing" } else { "" }, theme.strong()));
    pen.progress(history.place(), history.len());
    let facts = replay_facts(app, viewer);
    pen.facts(if app.ctrl.pilot.hint().is_some() { &facts[..2] } else { &facts });
    pen.y += i32::from(pen.rows_left() > 5);
}

/// What a practice asks for, and the drills on offer.
fn task(pen: &mut Pen, app: &App) {
    const COLUMN_DRILLS: usize = 6;
    let (theme, Some(practice)) = (pen.theme, app.ctrl.session.practice()) else { return };
    pen.paragraph(&format!("{}. Each try brings new tiles.", practice.task()), theme.text());
    if let Some(name) = practice.name() {
        pen.y += 1;
        pen.row(("Drills", theme.accent()), ("press a number", theme.faint()));
        for (at, drill) in Drill::ALL.iter().enumerate() {
            let (style, mark) =
                if drill.name == name { (theme.strong(), "←") } else { (theme.faint(), "") };
            let (column, row) = ((at / COLUMN_DRILLS) as i32, (at % COLUMN_DRILLS) as i32);
            if row < pen.rows_left() {
                let (x, text) = (
                    pen.area.x + 1 + column * (pen.room() + 1) / 2,
                    format!("{} {}{mark}", (at + 1).min(9), drill.name),
                );
                pen.canvas.text(x, pen.y + row, &text, style);
            }
        }
        pen.y += COLUMN_DRILLS as i32;
    }
}
