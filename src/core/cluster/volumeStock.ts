import { compareText } from '../kube/order.ts';
import { selects } from '../kube/selector.ts';
import type { PersistentVolume, PersistentVolumeClaim } from '../kube/storage.ts';
import type { Cluster } from './cluster.ts';
import { ByLabel } from './counts/byLabel.ts';
import { claimKey, storageClassOf, volumeReaches, type VolumePlace } from './volumes.ts';

const smallestFirst = (a: PersistentVolume, b: PersistentVolume) => a.bytes - b.bytes || compareText(a.name, b.name);

/** The volumes that a claim could take, filed by the node labels that they ask for. */
export class VolumeChoice {
  /** In order of rank. */
  readonly #ranks = new Map<PersistentVolume, number>();
  readonly #anchored = new ByLabel<PersistentVolume>();
  readonly #unanchored = new Set<PersistentVolume>();

  constructor(volumes: PersistentVolume[]) {
    for (const [rank, volume] of volumes.sort(smallestFirst).entries()) {
      this.#ranks.set(volume, rank);
      const anchors = volume.nodeAffinity?.map((term) => this.#anchored.narrowest(term.expressions)) ?? [undefined];
      for (const anchor of anchors) {
        if (anchor) for (const value of anchor.values) this.#anchored.add(anchor.key, value, volume);
        else this.#unanchored.add(volume);
      }
    }
  }

  get smallest(): PersistentVolume | undefined {
    return this.#ranks.keys().next().value;
  }

  smallestFor(node: VolumePlace, taken: readonly (PersistentVolume | undefined)[]): PersistentVolume | undefined {
    if (this.#ranks.size === 0) return undefined;
    let best: PersistentVolume | undefined;
    // Each set is in order of rank, so its first volume that suits is its best.
    const consider = (volumes: Iterable<PersistentVolume>) => {
      for (const volume of volumes) {
        if (taken.includes(volume) || !volumeReaches(volume, node)) continue;
        if (!best || this.#ranks.get(volume)! < this.#ranks.get(best)!) best = volume;
        return;
      }
    };
    consider(this.#unanchored);
    for (const [key, value] of node.labels) consider(this.#anchored.get(key, value));
    return best;
  }

  remove(volume: PersistentVolume): void {
    if (!this.#ranks.delete(volume)) return;
    this.#unanchored.delete(volume);
    for (const { key, values } of volume.nodeAffinity?.flatMap(({ expressions }) => expressions) ?? [])
      for (const value of values) this.#anchored.delete(key, value, volume);
  }
}

const MAX_CHOICES = 64;

/** Volumes by the claim that holds them, the free ones under null. Claims that ask for the same share their choice. */
class VolumeStock {
  readonly #cluster: Cluster;
  readonly #volumes = new Map<string | null, Set<PersistentVolume>>();
  readonly #choices = new Map<string, VolumeChoice>();

  constructor(cluster: Cluster) {
    this.#cluster = cluster;
    for (const volume of cluster.objects.all('PersistentVolume')) this.#add(volume);
    cluster.watch({
      object: (before, after) => {
        if (before?.kind === 'PersistentVolume') this.#remove(before);
        if (after?.kind === 'PersistentVolume') this.#add(after);
      },
    });
  }

  choiceOf(claim: PersistentVolumeClaim): VolumeChoice {
    const { bytes, volumeMode, accessModes, selector } = claim;
    const holdsIt = (volume: PersistentVolume) => volume.bytes >= bytes && volume.volumeMode === volumeMode;
    const reserved = this.#heldBy(claimKey(claim)).filter(holdsIt);
    if (reserved.length > 0) return new VolumeChoice(reserved);
    const className = claim.storageClassName ?? storageClassOf(this.#cluster, claim)?.name ?? '';
    const suitsIt = (volume: PersistentVolume) =>
      volume.storageClassName === className &&
      accessModes.every((mode) => volume.accessModes.includes(mode)) &&
      (selector === null || selects(selector, volume.labels));
    const id = JSON.stringify([className, bytes, volumeMode, accessModes, selector?.id]);
    let choice = this.#choices.get(id);
    if (!choice) {
      if (this.#choices.size >= MAX_CHOICES) this.#choices.clear();
      this.#choices.set(id, (choice = new VolumeChoice(this.#heldBy(null).filter(holdsIt).filter(suitsIt))));
    }
    return choice;
  }

  #heldBy(claim: string | null): PersistentVolume[] {
    return [...(this.#volumes.get(claim) ?? [])];
  }

  #add(volume: PersistentVolume): void {
    this.#volumes.set(volume.claim, (this.#volumes.get(volume.claim) ?? new Set<PersistentVolume>()).add(volume));
    if (volume.claim === null) this.#choices.clear();
  }

  #remove(volume: PersistentVolume): void {
    this.#volumes.get(volume.claim)?.delete(volume);
    for (const choice of this.#choices.values()) choice.remove(volume);
  }
}

/** What an unbound claim could take, until a volume changes. One that is reserved for it leaves no other choice. */
export const volumeChoiceOf = (cluster: Cluster, claim: PersistentVolumeClaim): VolumeChoice =>
  cluster.index(VolumeStock).choiceOf(claim);
