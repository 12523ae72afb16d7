import { useCallback, useEffect, useState } from 'react';
import { isCourseText } from '../../core/kube/course.ts';
import { holdsManifests, isDiagnosable, SAMPLE_LENGTH } from '../../core/kube/kubectlOutput.ts';
import { onDemand } from '../kit/onDemand.tsx';
import { useLoaded } from '../kit/useLoaded.ts';
import { showGallery } from '../state/lessonGallery.ts';
import { startAnalysisWorker } from '../state/analysisClient.ts';
import ImportDialog from './ImportDialog.tsx';
import { closeImport, openImport, pastedSource, type ImportSource } from './importRequest.ts';

const DiagnosisDialog = onDemand(() => import('../diagnosis/DiagnosisDialog.tsx'));

async function diagnose(files: readonly File[], pod: string | undefined) {
  const worker = startAnalysisWorker();
  try {
    return await worker.call((api) => api.diagnose(files, pod));
  } finally {
    worker.end();
  }
}

function Diagnosing({ files }: { files: readonly File[] }) {
  const [chosen, setChosen] = useState<{ among: unknown; pod: string }>();
  const pod = chosen?.among === files ? chosen.pod : undefined;
  const { value, error } = useLoaded(useCallback(() => diagnose(files, pod), [files, pod]));
  // The last answer stays up while the next is made, so the choice of pod keeps its focus.
  const [shown, setShown] = useState(value);
  if (value && value !== shown) setShown(value);
  return (
    <DiagnosisDialog
      diagnosis={shown}
      error={error}
      onPod={(next) => setChosen({ among: files, pod: next })}
      onPaste={(text) => openImport(pastedSource(text))}
      onRestart={() => openImport()}
      onClose={closeImport}
    />
  );
}

/** A file that cannot be read is left to the import, which says so. */
const sampleOf = (file: File) =>
  file
    .slice(0, SAMPLE_LENGTH)
    .text()
    .catch(() => '');

/** The autoscaler's status serves both. */
const isOnlyForImport = (text: string) =>
  holdsManifests(text) && !isDiagnosable(text) && !text.includes('autoscalerStatus');

/** Manifests are imported, and what else kubectl prints is diagnosed. While a diagnosis is open, more text adds to it. */
export default function ImportOrDiagnosis({ source }: { source: ImportSource | null }) {
  const [route, setRoute] = useState<{ importing: ImportSource | null } | { diagnosing: readonly File[] }>();
  useEffect(() => {
    let wanted = true;
    void Promise.all(source?.files.map(sampleOf) ?? []).then((samples) => {
      if (!wanted) return;
      const course = source?.files[samples.findIndex(isCourseText)];
      if (course) {
        closeImport();
        return showGallery({ page: 'courseFile', file: course });
      }
      setRoute((last) => {
        const earlier = last && 'diagnosing' in last ? last.diagnosing : [];
        const diagnosing = (earlier.length > 0 || samples.some(isDiagnosable)) && !samples.some(isOnlyForImport);
        return source && diagnosing ? { diagnosing: [...earlier, ...source.files] } : { importing: source };
      });
    });
    return () => void (wanted = false);
  }, [source]);
  if (!route) return null;
  return 'importing' in route ? <ImportDialog source={route.importing} /> : <Diagnosing files={route.diagnosing} />;
}
