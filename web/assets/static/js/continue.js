// Keeps the form that continues a match on the turn that the player shows.
const field = /** @type {HTMLInputElement} */ (document.querySelector("#continue [name=turn]"));

addEventListener("turnshown", (event) => {
  // A replay that is still running must not overwrite what is being typed.
  if (document.activeElement !== field) field.value = `${/** @type {CustomEvent<number>} */ (event).detail}`;
});
