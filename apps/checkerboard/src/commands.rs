//! The work of `enginecommand`.

use crate::state::State;
use anyhow::{Context, Result, bail};
use crownhead_protocols::checkerboard::read_history;

const NAME: &str = concat!("Crownhead ", env!("CARGO_PKG_VERSION"));

/// Carries out a command, and returns the reply.
pub(crate) fn obey(state: &State, command: &str) -> Result<String> {
    let (verb, rest) = first_word(command);
    let (name, value) = first_word(rest);
    Ok(match verb {
        "name" => NAME.to_owned(),
        "about" => format!("{NAME}\n\nAn engine for American checkers."),
        "help" => "crownhead.htm".to_owned(),
        "get" => get(state, name)?,
        "set" if name == "gamehist" => {
            let game = read_history(value);
            // A bad history must not leave the last one in force.
            *state.game() = game.as_ref().ok().cloned();
            format!("gamehist ends in {}", game?.position())
        }
        "set" => {
            set(state, name, value)?;
            format!("{name} is {}", get(state, name)?)
        }
        _ => bail!("there is no command {verb:?}"),
    })
}

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
    (word, rest.trim_start())
}

fn get(state: &State, name: &str) -> Result<String> {
    let options = state.options();
    let number = match name {
        "protocolversion" => 2,
        "gametype" => 21,
        "book" => 0,
        "hashsize" => options.hash_mib,
        "searchthreads" => options.threads,
        "allscores" => options.all_scores.into(),
        "dbpath" => return Ok(options.endgames.folder),
        "enable_wld" => options.endgames.enabled.into(),
        "max_dbpieces" => options.endgames.max_pieces,
        "dbmbytes" => options.endgames.max_mib,
        _ => bail!("there is no option {name:?}"),
    };
    Ok(number.to_string())
}

fn set(state: &State, name: &str, value: &str) -> Result<()> {
    let number = || value.parse::<usize>().with_context(|| format!("{name} cannot be {value:?}"));
    state.change(|options| {
        match name {
            // There is no book, so every strength of it plays alike.
            "book" => drop(number()?),
            "hashsize" => options.hash_mib = number()?,
            "searchthreads" => options.threads = number()?,
            "allscores" => options.all_scores = number()? != 0,
            "dbpath" => options.endgames.folder = value.to_owned(),
            "enable_wld" => options.endgames.enabled = number()? != 0,
            "max_dbpieces" => options.endgames.max_pieces = number()?,
            "dbmbytes" => options.endgames.max_mib = number()?,
            _ => bail!("there is no option {name:?} to set"),
        }
        Ok(())
    })
}
