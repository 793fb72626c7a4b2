import { signal } from "@preact/signals";
import { ballots, Game, type Color } from "crownhead";
import { dialog } from "../settings";
import { remembered } from "../storage/remembered";
import { Button, Choice, Form, Select, TextField } from "../ui/controls";
import { Dialog } from "../ui/dialog";
import { attempt } from "../ui/notices";
import { other } from "../words";
import { LEVELS } from "./setup";
import { begin } from "./state";

const RANDOM = 0;
const BALLOTS = ballots();

const side = remembered<Color | "both">("side", "black");
const level = remembered("level", 3);
const seconds = remembered("seconds", 1);
const from = signal<"start" | "ballot" | "position">("start");
const ballot = signal(RANDOM);
const fen = signal("");

export function offerGameFrom(position: string): void {
  from.value = "position";
  fen.value = position;
  dialog.value = "new";
}

function opening(): Game {
  if (from.value !== "ballot") return new Game(from.value === "position" ? fen.value : undefined);
  const played = BALLOTS.filter(({ barred }) => !barred);
  return Game.fromBallot(
    ballot.value || (played[Math.floor(Math.random() * played.length)]?.number ?? 1),
  );
}

function start(): void {
  const color = side.value === "both" ? undefined : other(side.value);
  begin(opening(), color && { color, level: level.value, seconds: seconds.value });
}

export function NewGame() {
  const listed = BALLOTS.map(({ number, moves, barred }) => {
    const written = moves.map(({ notation }) => notation).join("  ");
    return [number, `${number}: ${written}${barred ? " (barred)" : ""}`] as const;
  });
  return (
    <Dialog title="New game">
      <Form onSubmit={() => attempt(start)}>
        <Choice
          label="You play"
          value={side}
          options={[
            ["black", "Play Black"],
            ["white", "Play White"],
            ["both", "Two people"],
          ]}
        />
        {side.value !== "both" && (
          <div class="fields">
            <Select
              label="Level"
              value={level}
              options={LEVELS.map((name, place) => [place + 1, `${place + 1} · ${name}`])}
            />
            {level.value === LEVELS.length && (
              <Select
                label="Time for a move"
                value={seconds}
                options={[1, 3, 10, 30].map((time) => [time, `${time} s`])}
              />
            )}
          </div>
        )}
        <Choice
          label="Begin from"
          value={from}
          options={[
            ["start", "The start"],
            ["ballot", "A ballot"],
            ["position", "A position"],
          ]}
        />
        {from.value === "ballot" && (
          <Select
            label="Three-move opening"
            value={ballot}
            options={[[RANDOM, "Drawn at random"], ...listed]}
          />
        )}
        {from.value === "position" && (
          <>
            <TextField label="FEN" value={fen} />
            <p class="note">Or choose Set up in Analyse, and place the pieces by hand.</p>
          </>
        )}
        <Button isPrimary>Start</Button>
      </Form>
    </Dialog>
  );
}
