export const autoscalerQueries = {};
