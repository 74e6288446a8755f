// The moves that a person may choose from.
import { black, double } from "./viewer.pieces.js";

/** @param {YardScene} scene @param {number} from @param {number[]} tickets By code. @param {number[]} occupied @returns {YardMove[]} */
function legalMoves(scene, from, tickets, occupied) {
  const exits = scene.links.filter(([, a, b]) => a === from || b === from).map(([kind, a, b]) => ({ kind, to: a + b - from }));
  const stations = [...new Set(exits.map((exit) => exit.to))].filter((to) => !occupied.includes(to)).sort((a, b) => a - b);
  return stations.flatMap((to) =>
    tickets
      .slice(0, double)
      .flatMap((count, ticket) =>
        count > 0 && (ticket === black || exits.some((exit) => exit.to === to && exit.kind === ticket)) ? [{ to, ticket }] : [],
      ),
  );
}

/**
 * A slot keeps a wish only while it is legal.
 * @param {number} from @param {YardMove[]} options @param {YardMove} [wish] @returns {YardSlot}
 */
const slotOf = (from, options, wish) => ({
  from,
  options,
  choice: options.find(({ to, ticket }) => to === wish?.to && ticket === wish.ticket),
});

/**
 * Each officer's options follow from the moves of those before him.
 * @param {YardScene} scene @param {YardPosition} position @param {YardMove[]} wishes
 */
export function policeSlots(scene, position, wishes) {
  const occupied = [...position.officers];
  return position.officers.map((from, i) => {
    const slot = slotOf(from, legalMoves(scene, from, position.officerTickets[i], occupied), wishes[i]);
    occupied[i] = slot.choice?.to ?? from;
    return slot;
  });
}

/** @param {YardScene} scene @param {YardPosition} position @param {YardMove[]} wishes @param {boolean} twice */
export function mrXSlots(scene, { x, xTickets, officers }, wishes, twice) {
  const onward = (/** @type {YardMove} */ { to, ticket }) =>
    legalMoves(
      scene,
      to,
      xTickets.map((count, code) => count - Number(code === ticket)),
      officers,
    );
  const first = slotOf(
    x,
    legalMoves(scene, x, xTickets, officers).filter((move) => !twice || onward(move).length > 0),
    wishes[0],
  );
  return twice && first.choice ? [first, slotOf(first.choice.to, onward(first.choice), wishes[1])] : [first];
}
