/** A fault in the settings or on the machine. Its message names the cause and the fix, and is shown as it is. */
export class SetupError extends Error {}
