import { Book } from "crownhead";

export const book = new Book();
