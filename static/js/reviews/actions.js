// Reading an action that is given in canonical notation.

export const squaresOf = (action) => action?.match(/[a-h][1-8]/g) ?? [];
