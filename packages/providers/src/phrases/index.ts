/**
 * Plain words by which adapters' messages refer to something that the caller can do or set. They read well as
 * they are, in a terminal or a library. A server maps them to its own tools and arguments, in its `glossary`.
 */
export const PHRASES = {
  searchModels: "search the provider's models",
  describeModel: "look up what the model's inputs mean",
  animateImage: "start the video from a still",
  callbackUrl: "The callback URL that was given",
  confirmCall: "confirm the phone call",
  requestRefund: "ask Sats4AI for a refund",
  stateBookLength: "state the book's length",
  omitPayment: "leave out the payment's id",
} as const;
