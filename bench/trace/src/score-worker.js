import { closestWord, makeRecords } from './data.js';

const products = makeRecords(2400);
onmessage = ({ data: query }) => postMessage(products.map(({ notes }) => closestWord(query, notes)));
