// The folders of the editor's file system that the page knows of. src/viewer/web/tab.cpp has the second too.

/** Settings, journals and new maps. All of it is stored. */
export const HOME = "/config";
/** A folder for each pick and each download, named by 16 hexadecimal figures. */
export const FILES = "/files";
