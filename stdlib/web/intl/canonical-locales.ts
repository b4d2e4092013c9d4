// Intl.getCanonicalLocales.
import { requestedLocales } from "./locale/resolve.ts";

export const getCanonicalLocales = (locales: unknown): string[] => requestedLocales(locales);
