export const karpenterQueries = {};
