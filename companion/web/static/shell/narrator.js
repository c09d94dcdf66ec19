// Tells what has just happened, aloud and to screen readers.

import { loadGame } from "../lib/games.js";
import { position, watch } from "../lib/state.js";
import { announce } from "../lib/toast.js";
import { sentences } from "../lib/words.js";
import { speak } from "./voice.js";

export function narrate() {
  let last;
  watch(async (state) => {
    const before = last;
    last = state;
    if (!before) return;
    const game = state.game && (await loadGame(state.game));
    const moved = position(state) !== position(before);
    const news = [
      ...newNotice(before, state),
      ...(game && moved ? newTurn(before, state) : []),
      ...newBotMove(before, state, moved),
    ];
    const text = [sentences(news), game?.look.remark?.(before, state, game)].filter(Boolean).join(" ");
    if (!text) return;
    announce(text);
    speak(text, moved);
  });
}

const newNotice = (before, state) =>
  state.notice && state.notice.id !== before.notice?.id ? [state.notice] : [];

function newTurn(before, state) {
  const events = state.id === before.id && state.played > before.played ? state.events : [];
  // Nobody wants each of the pieces called out while they are laid, nor a bot asked.
  const asked = state.question && !state.laying && !state.bot;
  return asked ? [...events, state.question] : events;
}

const newBotMove = (before, state, moved) =>
  state.bot?.say && (moved || !before.bot?.say) ? [state.bot.say] : [];
