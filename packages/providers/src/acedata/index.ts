export {
  acedataH3ForDrafts as acedataH3,
  acedataHailuoForDrafts as acedataHailuo,
  acedataProviders as providers,
  acedataSoraForDrafts as acedataSora,
} from "../deprecated.ts";
