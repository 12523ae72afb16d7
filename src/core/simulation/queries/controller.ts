export const controllerQueries = {};
