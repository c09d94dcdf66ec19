// The score pad on the simulated table, where it has no pieces.

import { t } from "/static/lib/ui.js";

export const howTo = () =>
  t("Enter the points on the phone. A colour button says that player’s total, and the score card says all.");
