// The shader that draws a pack's pieces.

export const VERTEX = `\
#include "card.vert"
`;

export const FRAGMENT = `\
#include "card.frag"
`;
