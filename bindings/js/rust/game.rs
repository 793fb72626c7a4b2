//! Games, which JavaScript keeps in their stored form.

use crate::{Answer, Arguments, arguments::move_by_path, results, unknown};
use crownhead::{Ballot, Color, DrawPolicy, Game, Outcome, Position, pdn::Record, svg::Diagram};
use serde_json::{Value, json};
use wasm_bindgen::JsError;

/// Answers a question about a game, or changes the game and gives its new stored form.
pub(crate) fn game(method: &str, arguments: &mut Arguments) -> Answer {
    if method == "fromBallot" {
        return Ok(json!(arguments.take::<Ballot>("number")?.game()));
    }
    let mut game = arguments.game("game")?;
    match method {
        "position" => return Ok(json!(game.position())),
        "positions" => return Ok(json!(game.positions())),
        "moves" => return Ok(results::moves(game.start(), game.moves())),
        "outcome" => return Ok(outcome(game.outcome())),
        "claimableDraw" => return Ok(outcome(game.claimable_draw())),
        "reversiblePlies" => return Ok(game.reversible_plies().into()),
        "ballot" => return Ok(json!(Ballot::of(&game))),
        "pdn" => return Ok(json!(Record::from(&game))),
        "check" => {}
        "new" => {
            if arguments.option("drawOnClaim")?.unwrap_or(false) {
                game = game.with_draw_policy(DrawPolicy::OnClaim);
            }
        }
        "play" => play(&mut game, arguments.take("move")?)?,
        "playAll" => {
            for mv in arguments.take::<Vec<Value>>("moves")? {
                play(&mut game, mv)?;
            }
        }
        "undo" => _ = game.undo(),
        "resign" => game.resign(arguments.take("loser")?)?,
        "loseOnTime" => game.lose_on_time(arguments.take("loser")?)?,
        "agreeDraw" => game.agree_draw()?,
        "claimDraw" => {
            game.claim_draw().ok_or_else(|| JsError::new("there is no draw to claim"))?;
        }
        _ => return unknown(method),
    }
    Ok(json!(game))
}

fn play(game: &mut Game, value: Value) -> Answer<()> {
    let mv = match value {
        Value::String(text) => game.parse_move(&text)?,
        other => move_by_path(other)?,
    };
    Ok(game.play(mv)?)
}

fn outcome(outcome: Option<Outcome>) -> Value {
    let Some(outcome) = outcome else { return Value::Null };
    // The stored form is the reason's name, alone or as the key to the winner.
    let reason = match json!(outcome) {
        Value::Object(form) => json!(form.keys().next()),
        name => name,
    };
    json!({ "reason": reason, "winner": outcome.winner(), "text": outcome.to_string() })
}

pub(crate) fn ballots() -> Value {
    let described = |ballot: Ballot| {
        json!({
            "number": ballot,
            "barred": ballot.is_barred(),
            "moves": results::moves(Position::start(), &ballot.moves()),
            "fen": ballot.position(),
        })
    };
    Ballot::all().map(described).collect()
}

pub(crate) fn svg(arguments: &mut Arguments) -> Answer {
    let diagram = Diagram::from(&arguments.game("game")?)
        .bottom(arguments.option("bottom")?.unwrap_or(Color::Black))
        .title(&arguments.option::<String>("title")?.unwrap_or_default());
    Ok(diagram.to_string().into())
}
