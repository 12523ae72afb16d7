import type { LoadResult, SourceFile } from './loadResult.ts';

/** The one way in, for a paste, a file, a link and the command line. It never throws. */
export declare function loadScenario(files: readonly SourceFile[]): LoadResult;

/** For a text that changes by gestures: only the documents that changed since the last load are parsed again, and the others keep their objects. */
export declare class ScenarioLoader {
  load(files: readonly SourceFile[]): LoadResult;
}
