// What the page, its worker and the editor in src/viewer/web say to each other.

/** The fields of a link's fragment. */
export type Fields = Record<string, string>;
export type StoredFile = { blob: Blob; modified: number };
/** By absolute path. */
export type Files = Map<string, StoredFile>;
/** What brings the work back in a new worker, where no journal does. */
export type WayBack = { data: string[]; file?: string; link?: Fields };

/** In the display's pixels, of which a CSS pixel has `density`. */
export type Size = { type: "size"; width: number; height: number; density: number; isFullScreen: boolean };
export type Modifiers = { control: boolean; shift: boolean; alt: boolean };

export type ToEditor =
  | Size
  | ({ type: "key"; down: boolean; code: string; key: string; repeat?: boolean } & Modifiers)
  | { type: "text" | "paste"; text: string }
  | { type: "move"; x: number; y: number; dx: number; dy: number }
  | { type: "button"; button: number; down: boolean; x: number; y: number }
  | { type: "wheel"; notches: number }
  | { type: "trackpad"; dx: number; dy: number; pinch: number }
  | { type: "leave" }
  | { type: "picked"; folder: string; areData: boolean }
  | { type: "unreadable"; file: string }
  | { type: "link"; fields: Fields }
  | { type: "notice"; text: string; isError: boolean };

export type State = {
  type: "state";
  title: string;
  isUnsaved: boolean;
  isSettled: boolean;
  /** Counts the maps and planes that have been started or opened. */
  work: number;
};

type ForPage =
  | State
  | ({ type: "wayBack" } & WayBack)
  | { type: "said"; text: string; isError: boolean }
  | { type: "cursor"; name: string }
  | { type: "copy"; text: string }
  | { type: "link"; fields: Fields }
  | { type: "askForFiles"; areData: boolean }
  | { type: "toggleFullScreen" };

export type FromEditor =
  | ForPage
  | { type: "keep"; folder: string; files: string[] }
  | { type: "download"; file: string; spent: string[] };

/** `wait` is the milliseconds that the next step may wait if nothing happens. */
export type Stepped = { wait: number; hasDrawn: boolean; messages: FromEditor[]; failure?: string };

export type Start = {
  type: "start";
  canvas: OffscreenCanvas;
  program: WebAssembly.Module;
  files: Files;
  size: Size;
  tab: number;
  openTabs: number[];
  cores: number;
  mostBytes: number;
  link?: Fields;
  wayBack?: WayBack;
};

export type ToWorker = ToEditor | Start | { type: "mount"; files: Files } | { type: "visible"; isVisible: boolean };

export type FromWorker =
  | ForPage
  | { type: "store"; files: Files; removed: string[] }
  | { type: "download"; name: string; blob: Blob }
  /** `heard` counts the messages that the editor has dealt with. */
  | { type: "heard"; heard: number }
  | { type: "failure"; text: string };
