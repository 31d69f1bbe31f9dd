//! The scores, and what the bot, the hint or the replay has to show.

use slide2048::internal::bot::{KINDS, judge, plays_as};
use slide2048::internal::text::grouped;
use slide2048::{Analysis, BotSpec, Direction, Tile};

use super::line::{Line, centered, flow};
use crate::tui::app::App;
use crate::tui::bot::{Control, Hint};
use crate::tui::look::canvas::{Area, Canvas, Style, clip, width, wrap};
use crate::tui::look::layout::Layout;
use crate::tui::viewer::Viewer;
use crate::tui::words;

/// A label and its value.
type Fact = (&'static str, String);

pub fn beside(canvas: &mut Canvas, app: &App, layout: &Layout, area: Area) {
    let (theme, game) = (app.theme, app.session.game());
    let mut pen = Pen { canvas, app, area, y: area.y + layout.scale.top() };
    let x = pen.canvas.text(area.x, pen.y, " 2048 ", theme.tile(Tile::CLASSIC_GOAL));
    pen.canvas.text(x + 1, pen.y, &app.session.size().to_string(), theme.strong());
    let seed = match game.seed().index() {
        0 => format!("seed {}", game.seed().run()),
        index => format!("seed {}, game {index}", game.seed().run()),
    };
    // A replay may come from a program that has no seeds.
    if app.viewer.is_none() {
        pen.y += i32::from(width(&seed) > area.x + area.width - x - 7);
        pen.canvas.text(area.x + area.width - width(&seed).min(area.width), pen.y, &seed, theme.faint());
    }
    pen.y += 1;
    pen.card(&scores(app));
    if let Some(viewer) = &app.viewer {
        pen.replay(viewer);
    }
    if let Some(hint) = app.pilot.hint() {
        pen.hint(hint);
    } else if app.pilot.control() != Control::Player {
        pen.bot();
    } else if app.viewer.is_none() && game.moves() == 0 && !game.has_won() {
        let rules = format!("Slide the tiles. Two alike merge into one. Make {} to win.", game.goal());
        pen.paragraph(&rules, theme.faint());
    }
}

pub fn around(canvas: &mut Canvas, app: &App, layout: &Layout, above: Area, below: Area) {
    let theme = app.theme;
    let fact = |(label, value): Fact| vec![(format!("{label} "), theme.faint()), (value, theme.strong())];
    let mut items: Vec<Line> = Vec::new();
    if let Some(Hint::Given(analysis)) = app.pilot.hint() {
        items.extend(analysis.ranked().iter().enumerate().map(|(rank, &(direction, _))| {
            let style = if rank == 0 { theme.accent() } else { theme.text() };
            vec![(format!("{} {direction}", rank + 1), style)]
        }));
    } else if app.pilot.hint().is_some() {
        items.push(fact(("Hint", thinking(app).to_owned())));
    } else if let Some(viewer) = &app.viewer {
        items.extend(replay_facts(app, viewer).into_iter().take(2).map(fact));
    } else if app.pilot.control() != Control::Player {
        items.push(fact(("Bot", format!("{} {}", app.pilot.spec().name(), bot_state(app)))));
        items.extend(bot_facts(app).into_iter().map(fact));
    }
    if layout.scrolls() {
        let span =
            |first: usize, count: usize, all: usize| format!("{}-{} of {all}", first + 1, first + count);
        items.push(fact(("rows", span(layout.first.0, layout.visible.0, layout.size.rows()))));
        items.push(fact(("columns", span(layout.first.1, layout.visible.1, layout.size.columns()))));
    }
    if app.viewer.is_none() {
        items.push(fact(("seed", app.session.game().seed().run().to_string())));
    }
    for (area, items) in [(above, scores(app).map(fact).to_vec()), (below, items)] {
        for (y, line) in (area.y..area.y + area.height).zip(flow(items, area.width, theme.text())) {
            centered(canvas, y, &line);
        }
    }
}

fn scores(app: &App) -> [Fact; 4] {
    let (session, game) = (&app.session, app.session.game());
    [
        ("Score", grouped(game.score())),
        (if session.is_aided() { "Best (aided)" } else { "Best" }, grouped(session.best())),
        ("Moves", grouped(game.moves())),
        ("Goal", format!("{}{}", game.goal(), if game.has_won() { " won" } else { "" })),
    ]
}

fn thinking(app: &App) -> &'static str {
    if app.pilot.is_ready() { "thinking…" } else { "loading…" }
}

fn bot_state(app: &App) -> &'static str {
    match app.pilot.control() {
        _ if app.pilot.has_failed() => "failed",
        _ if app.session.game().is_over() => "finished",
        Control::Paused => "paused",
        _ if !app.pilot.is_ready() => "loading…",
        _ => "playing",
    }
}

fn bot_facts(app: &App) -> Vec<Fact> {
    let (pilot, unknown) = (&app.pilot, || "-".to_owned());
    let mut facts = vec![
        ("depth", pilot.effort().map_or_else(unknown, |effort| effort.depth.to_string())),
        ("rate", pilot.rate().map_or_else(unknown, words::rate)),
        ("speed", pilot.speed().to_string()),
    ];
    facts.extend(judge(pilot.spec(), app.session.size()).map(|judge| ("heuristic", judge.to_owned())));
    facts
}

/// The settings that were typed, and then the others with their defaults.
fn settings(spec: &BotSpec, size: slide2048::Size) -> Vec<Fact> {
    let keys = KINDS
        .iter()
        .filter(|kind| kind.name == spec.name())
        .filter(|kind| plays_as(kind.name, size).is_none());
    let keys = keys.flat_map(|kind| (kind.keys)(size));
    let left_out = keys.filter(|key| spec.settings().all(|(name, _)| name != key.name));
    let typed = spec.settings().map(|(key, value)| (key, value.to_owned()));
    typed.chain(left_out.map(|key| (key.name, key.default.to_string()))).collect()
}

fn replay_facts(app: &App, viewer: &Viewer) -> [Fact; 4] {
    let history = app.session.history();
    let next = history.turn(history.place()).map(|(way, _)| format!("{} {way}", words::arrow(way)));
    let last = history.start().moves() + history.len() as u64;
    [
        ("move", format!("{} of {}", grouped(history.game().moves()), grouped(last))),
        ("next", next.unwrap_or_else(|| "the end".to_owned())),
        ("speed", viewer.clock.speed.to_string()),
        ("player", viewer.player.clone()),
    ]
}

/// Writes the panel from the top down, and drops what falls below it.
struct Pen<'a> {
    canvas: &'a mut Canvas,
    app: &'a App,
    area: Area,
    y: i32,
}

impl Pen<'_> {
    fn room(&self) -> i32 {
        self.area.width - 2
    }

    fn rows_left(&self) -> i32 {
        self.area.y + self.area.height - self.y
    }

    /// One line, with `left` at the left and `right` at the right.
    fn row(&mut self, left: (&str, Style), right: (&str, Style)) {
        if self.rows_left() > 0 {
            let end = self.canvas.text(self.area.x + 1, self.y, &clip(left.0, self.room()), left.1);
            let edge = self.area.x + 1 + self.room();
            if !right.0.is_empty() {
                let value = clip(right.0, edge - end - 1);
                self.canvas.text(edge - width(&value), self.y, &value, right.1);
            }
        }
        self.y += 1;
    }

    fn facts(&mut self, facts: &[Fact]) {
        let theme = self.app.theme;
        facts.iter().for_each(|(label, value)| self.row((label, theme.faint()), (value, theme.text())));
    }

    fn card(&mut self, facts: &[Fact; 4]) {
        let (theme, card) = (self.app.theme, self.app.theme.card());
        if theme.is_ruled() {
            self.canvas.fill(Area { y: self.y + 1, height: 4, ..self.area }, theme.text().on(card));
        } else {
            self.canvas.paint(Area { y: 2 * self.y + 1, height: 10, ..self.area }, card);
        }
        self.y += 1;
        let gain = format!("+{}", grouped(self.app.gain));
        let x = self.area.x + self.room() - width(&facts[0].1) - width(&gain);
        if self.app.gain > 0 && x > self.area.x + 1 + width(facts[0].0) {
            self.canvas.text(x, self.y, &gain, theme.accent().on(card));
        }
        for (label, value) in facts {
            self.row((label, theme.faint().on(card)), (value, theme.strong().on(card)));
        }
        self.y += 1;
    }

    fn bot(&mut self) {
        let (theme, spec) = (self.app.theme, self.app.pilot.spec());
        self.row((&format!("Bot {}", spec.name()), theme.accent()), (bot_state(self.app), theme.strong()));
        self.facts(&bot_facts(self.app));
        self.y += i32::from(self.rows_left() > 6);
        let summary = KINDS.iter().find(|kind| kind.name == spec.name()).map_or("", |kind| kind.summary);
        let typed = spec.settings().count();
        let shown = settings(spec, self.app.session.size()).into_iter().enumerate().filter(
            |(index, (key, value))| {
                // A default such as "none" or "tuned" would only crowd out the rest.
                *key != "heuristic" && (*index < typed || value.starts_with(char::is_numeric))
            },
        );
        let pairs: Vec<String> = shown.map(|(_, (key, value))| format!("{key}={value}")).collect();
        self.paragraph(&pairs.join(" "), theme.text());
        if wrap(summary, self.room()).len() as i32 <= self.rows_left() {
            self.paragraph(summary, theme.faint());
        }
    }

    fn paragraph(&mut self, text: &str, style: Style) {
        wrap(text, self.room()).iter().for_each(|line| self.row((line, style), ("", style)));
    }

    fn hint(&mut self, hint: &Hint) {
        let (theme, pilot) = (self.app.theme, &self.app.pilot);
        let title = format!("Hint by {}", pilot.spec().name());
        let Hint::Given(analysis) = hint else {
            return self.row((&title, theme.accent()), (thinking(self.app), theme.faint()));
        };
        let depth = pilot.effort().map(|effort| format!("depth {}", effort.depth));
        self.row((&title, theme.accent()), (&depth.unwrap_or_default(), theme.faint()));
        self.ranking(analysis);
    }

    fn ranking(&mut self, analysis: &Analysis) {
        const NAME_COLUMNS: i32 = 8;
        let (theme, ranked) = (self.app.theme, analysis.ranked());
        let name = |direction| format!("{} {direction}", words::arrow(direction));
        let (best, worst) = (ranked.first().map_or(0.0, |top| top.1), ranked.last().map_or(0.0, |end| end.1));
        let values: Vec<_> =
            ranked.iter().map(|&(direction, _)| words::standing(analysis, direction)).collect();
        let longest_bar =
            self.room() - NAME_COLUMNS - 1 - values.iter().map(|text| width(text)).max().unwrap_or(0);
        for (&(direction, value), text) in ranked.iter().zip(&values) {
            let style = if value == best { theme.accent() } else { theme.text() };
            let share = if value == best { 1.0 } else { (value - worst) / (best - worst) };
            let bar = "■".repeat(1 + (share * f64::from(longest_bar - 1)) as usize);
            self.row((&format!("{:<7} {bar}", name(direction)), style), (text, style));
        }
        for direction in Direction::ALL.into_iter().filter(|&direction| analysis.value(direction).is_none()) {
            self.row((&name(direction), theme.faint()), ("no move", theme.faint()));
        }
        if let Some((label, figure)) = words::outlook(analysis) {
            self.row((label, theme.faint()), (&figure, theme.faint()));
        }
    }

    fn replay(&mut self, viewer: &Viewer) {
        let (theme, history) = (self.app.theme, self.app.session.history());
        self.row(("Replay", theme.accent()), (if viewer.running { "playing" } else { "" }, theme.strong()));
        let done =
            (self.room() as u64 * history.place() as u64).div_ceil(history.len().max(1) as u64) as usize;
        let x = self.canvas.text(self.area.x + 1, self.y, &"━".repeat(done), theme.accent());
        self.canvas.text(x, self.y, &"─".repeat(self.room() as usize - done), theme.faint());
        self.y += 1;
        let facts = replay_facts(self.app, viewer);
        self.facts(if self.app.pilot.hint().is_some() { &facts[..2] } else { &facts });
        self.y += i32::from(self.rows_left() > 5);
    }
}
