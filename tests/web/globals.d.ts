// What the script tags of a p5.js page give its sketch.
/// <reference types="p5/global" />
declare const traer: typeof import('traer');
