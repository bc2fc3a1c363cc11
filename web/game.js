// The rules of play, over the solved game that src/report/page.cpp embeds.
//
// data.places: [text, drawing, outcome, number, roads]. An outcome is 0, 1 or 2 for a loss, draw or
// win of the player to move. The number is a Grundy value, a score as text, or null. Roads are runs
// of: label, flags, count, and that many places. Flags are best + 2 * again + 4 * outcome.
// data.labels: [text, points]. data.starts: a cell's index to its places.
//
// A state is a list of places. Only a sum whose Grundy values add has other than one.
const data = JSON.parse(document.getElementById("data").textContent);
const LOSS = 0, DRAW = 1, WIN = 2;

/** The xor of the parts' Grundy values; null if the state has none. */
function nimber(state) {
    if (state.some((place) => typeof data.places[place][3] !== "number")) return null;
    return state.reduce((sum, place) => sum ^ data.places[place][3], 0);
}

function outcomeOf(state) {
    if (state.length === 1) return data.places[state[0]][2];
    return nimber(state) === 0 ? LOSS : WIN;
}

function stateText(state) {
    if (state.length === 1) return data.places[state[0]][0];
    return state.map((place) => `(${data.places[place][0]})`).join(" + ") || "nothing";
}

function movesOf(state) {
    const moves = [];
    const total = nimber(state);
    state.forEach((place, part) => {
        const roads = data.places[place][4];
        for (let at = 0; at < roads.length; at += 3 + roads[at + 2]) {
            const [label, points] = data.labels[roads[at]];
            const flags = roads[at + 1];
            const targets = roads.slice(at + 3, at + 3 + roads[at + 2]);
            const next = [...state.slice(0, part), ...targets, ...state.slice(part + 1)];
            const move = {
                text: `${label} → ${stateText(targets)}`.trim(),
                next,
                points: BigInt(points),
                best: (flags & 1) !== 0,
                again: (flags & 2) !== 0,
                outcome: flags >> 2,
            };
            if (state.length > 1) {
                move.text = `in ${data.places[place][0]}: ${move.text}`;
                move.outcome = nimber(next) === 0 ? WIN : LOSS;
                move.best = total === 0 || move.outcome === WIN;
            }
            moves.push(move);
        }
    });
    return moves;
}

/** A game against perfect play. Players are 0 for Left and 1 for Right. */
class Match {
    constructor(state, computerStarts) {
        this.human = computerStarts ? 1 - data.first : data.first;
        this.turns = [{ state, mover: data.first, lead: 0n, text: "" }];
        this.reply();
    }

    get now() {
        return this.turns[this.turns.length - 1];
    }

    get canUndo() {
        return this.turns.slice(0, -1).some((turn) => turn.mover === this.human);
    }

    /** The human's moves; none once the game is over, or if the computer would move for ever. */
    get moves() {
        return this.now.mover === this.human ? movesOf(this.now.state) : [];
    }

    play(move) {
        this.make(move);
        this.reply();
    }

    undo() {
        do this.turns.pop();
        while (this.now.mover !== this.human);
    }

    make(move) {
        const { mover, lead } = this.now;
        this.turns.push({
            state: move.next,
            mover: move.again ? mover : 1 - mover,
            lead: mover === 0 ? lead + move.points : lead - move.points,
            text: `${mover === this.human ? "You" : "Computer"}: ${move.text}`,
        });
    }

    reply() {
        const met = new Set();
        while (this.now.mover !== this.human && !met.has(String(this.now.state))) {
            met.add(String(this.now.state));
            const best = movesOf(this.now.state).find((move) => move.best);
            if (!best) return;
            this.make(best);
        }
    }

    status() {
        const { state, mover, lead } = this.now;
        const side = this.human === 0 ? "Left" : "Right";
        if (this.moves.length > 0) return `Your move, as ${side}: ${stateText(state)}`;
        if (data.chart.scoring) {
            const score = lead + BigInt(data.places[state[0]][3]);
            return `The game is over. The score, Left minus Right, is ${score}; you were ${side}.`;
        }
        const outcome = outcomeOf(state);
        if (outcome === DRAW) return "The game is a draw.";
        return (outcome === WIN) === (mover === this.human) ? "You win." : "The computer wins.";
    }
}
