// What the suggestions about streams and field deadlines are meant to show.
export const STREAM_IDEAS = {
  newStream: "A stream",
  smallNodes: "Several nodes",
  trim: "Trim",
  newGroup: "Add a group",
  deliver: "Deliver",
  acknowledge: "Acknowledge",
  claim: "Take over",
  expireField: "Expire a field",
  waitForField: "Let it expire",
};
