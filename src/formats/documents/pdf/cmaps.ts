// The character maps that a PDF may name without holding them: the standard's predefined ones for Chinese, Japanese
// and Korean, and the four that lead from those to Unicode. Only these data files are taken from pdfjs-dist, at a
// version that depends on no native add-on.
import ADOBE_GB1_UCS2 from "pdfjs-dist/cmaps/Adobe-GB1-UCS2.bcmap" with { type: "bytes" };
import ADOBE_CNS1_UCS2 from "pdfjs-dist/cmaps/Adobe-CNS1-UCS2.bcmap" with { type: "bytes" };
import ADOBE_JAPAN1_UCS2 from "pdfjs-dist/cmaps/Adobe-Japan1-UCS2.bcmap" with { type: "bytes" };
import ADOBE_KOREA1_UCS2 from "pdfjs-dist/cmaps/Adobe-Korea1-UCS2.bcmap" with { type: "bytes" };
import GB_EUC_H from "pdfjs-dist/cmaps/GB-EUC-H.bcmap" with { type: "bytes" };
import GB_EUC_V from "pdfjs-dist/cmaps/GB-EUC-V.bcmap" with { type: "bytes" };
import GBPC_EUC_H from "pdfjs-dist/cmaps/GBpc-EUC-H.bcmap" with { type: "bytes" };
import GBPC_EUC_V from "pdfjs-dist/cmaps/GBpc-EUC-V.bcmap" with { type: "bytes" };
import GBK_EUC_H from "pdfjs-dist/cmaps/GBK-EUC-H.bcmap" with { type: "bytes" };
import GBK_EUC_V from "pdfjs-dist/cmaps/GBK-EUC-V.bcmap" with { type: "bytes" };
import GBKP_EUC_H from "pdfjs-dist/cmaps/GBKp-EUC-H.bcmap" with { type: "bytes" };
import GBKP_EUC_V from "pdfjs-dist/cmaps/GBKp-EUC-V.bcmap" with { type: "bytes" };
import GBK2K_H from "pdfjs-dist/cmaps/GBK2K-H.bcmap" with { type: "bytes" };
import GBK2K_V from "pdfjs-dist/cmaps/GBK2K-V.bcmap" with { type: "bytes" };
import UNIGB_UCS2_H from "pdfjs-dist/cmaps/UniGB-UCS2-H.bcmap" with { type: "bytes" };
import UNIGB_UCS2_V from "pdfjs-dist/cmaps/UniGB-UCS2-V.bcmap" with { type: "bytes" };
import UNIGB_UTF16_H from "pdfjs-dist/cmaps/UniGB-UTF16-H.bcmap" with { type: "bytes" };
import UNIGB_UTF16_V from "pdfjs-dist/cmaps/UniGB-UTF16-V.bcmap" with { type: "bytes" };
import B5PC_H from "pdfjs-dist/cmaps/B5pc-H.bcmap" with { type: "bytes" };
import B5PC_V from "pdfjs-dist/cmaps/B5pc-V.bcmap" with { type: "bytes" };
import HKSCS_B5_H from "pdfjs-dist/cmaps/HKscs-B5-H.bcmap" with { type: "bytes" };
import HKSCS_B5_V from "pdfjs-dist/cmaps/HKscs-B5-V.bcmap" with { type: "bytes" };
import ETEN_B5_H from "pdfjs-dist/cmaps/ETen-B5-H.bcmap" with { type: "bytes" };
import ETEN_B5_V from "pdfjs-dist/cmaps/ETen-B5-V.bcmap" with { type: "bytes" };
import ETENMS_B5_H from "pdfjs-dist/cmaps/ETenms-B5-H.bcmap" with { type: "bytes" };
import ETENMS_B5_V from "pdfjs-dist/cmaps/ETenms-B5-V.bcmap" with { type: "bytes" };
import CNS_EUC_H from "pdfjs-dist/cmaps/CNS-EUC-H.bcmap" with { type: "bytes" };
import CNS_EUC_V from "pdfjs-dist/cmaps/CNS-EUC-V.bcmap" with { type: "bytes" };
import UNICNS_UCS2_H from "pdfjs-dist/cmaps/UniCNS-UCS2-H.bcmap" with { type: "bytes" };
import UNICNS_UCS2_V from "pdfjs-dist/cmaps/UniCNS-UCS2-V.bcmap" with { type: "bytes" };
import UNICNS_UTF16_H from "pdfjs-dist/cmaps/UniCNS-UTF16-H.bcmap" with { type: "bytes" };
import UNICNS_UTF16_V from "pdfjs-dist/cmaps/UniCNS-UTF16-V.bcmap" with { type: "bytes" };
import JIS_90MS_RKSJ_H from "pdfjs-dist/cmaps/90ms-RKSJ-H.bcmap" with { type: "bytes" };
import JIS_90MS_RKSJ_V from "pdfjs-dist/cmaps/90ms-RKSJ-V.bcmap" with { type: "bytes" };
import JIS_90MSP_RKSJ_H from "pdfjs-dist/cmaps/90msp-RKSJ-H.bcmap" with { type: "bytes" };
import JIS_90MSP_RKSJ_V from "pdfjs-dist/cmaps/90msp-RKSJ-V.bcmap" with { type: "bytes" };
import ADD_RKSJ_H from "pdfjs-dist/cmaps/Add-RKSJ-H.bcmap" with { type: "bytes" };
import ADD_RKSJ_V from "pdfjs-dist/cmaps/Add-RKSJ-V.bcmap" with { type: "bytes" };
import EUC_H from "pdfjs-dist/cmaps/EUC-H.bcmap" with { type: "bytes" };
import EUC_V from "pdfjs-dist/cmaps/EUC-V.bcmap" with { type: "bytes" };
import EXT_RKSJ_H from "pdfjs-dist/cmaps/Ext-RKSJ-H.bcmap" with { type: "bytes" };
import EXT_RKSJ_V from "pdfjs-dist/cmaps/Ext-RKSJ-V.bcmap" with { type: "bytes" };
import UNIJIS_UCS2_H from "pdfjs-dist/cmaps/UniJIS-UCS2-H.bcmap" with { type: "bytes" };
import UNIJIS_UCS2_V from "pdfjs-dist/cmaps/UniJIS-UCS2-V.bcmap" with { type: "bytes" };
import UNIJIS_UCS2_HW_H from "pdfjs-dist/cmaps/UniJIS-UCS2-HW-H.bcmap" with { type: "bytes" };
import UNIJIS_UCS2_HW_V from "pdfjs-dist/cmaps/UniJIS-UCS2-HW-V.bcmap" with { type: "bytes" };
import UNIJIS_UTF16_H from "pdfjs-dist/cmaps/UniJIS-UTF16-H.bcmap" with { type: "bytes" };
import UNIJIS_UTF16_V from "pdfjs-dist/cmaps/UniJIS-UTF16-V.bcmap" with { type: "bytes" };
import KSC_EUC_H from "pdfjs-dist/cmaps/KSC-EUC-H.bcmap" with { type: "bytes" };
import KSC_EUC_V from "pdfjs-dist/cmaps/KSC-EUC-V.bcmap" with { type: "bytes" };
import KSCMS_UHC_H from "pdfjs-dist/cmaps/KSCms-UHC-H.bcmap" with { type: "bytes" };
import KSCMS_UHC_V from "pdfjs-dist/cmaps/KSCms-UHC-V.bcmap" with { type: "bytes" };
import KSCMS_UHC_HW_H from "pdfjs-dist/cmaps/KSCms-UHC-HW-H.bcmap" with { type: "bytes" };
import KSCMS_UHC_HW_V from "pdfjs-dist/cmaps/KSCms-UHC-HW-V.bcmap" with { type: "bytes" };
import UNIKS_UCS2_H from "pdfjs-dist/cmaps/UniKS-UCS2-H.bcmap" with { type: "bytes" };
import UNIKS_UCS2_V from "pdfjs-dist/cmaps/UniKS-UCS2-V.bcmap" with { type: "bytes" };
import UNIKS_UTF16_H from "pdfjs-dist/cmaps/UniKS-UTF16-H.bcmap" with { type: "bytes" };
import UNIKS_UTF16_V from "pdfjs-dist/cmaps/UniKS-UTF16-V.bcmap" with { type: "bytes" };
import JIS_83PV_RKSJ_H from "pdfjs-dist/cmaps/83pv-RKSJ-H.bcmap" with { type: "bytes" };
import JIS_90PV_RKSJ_H from "pdfjs-dist/cmaps/90pv-RKSJ-H.bcmap" with { type: "bytes" };
import KSCPC_EUC_H from "pdfjs-dist/cmaps/KSCpc-EUC-H.bcmap" with { type: "bytes" };
import H from "pdfjs-dist/cmaps/H.bcmap" with { type: "bytes" };
import V from "pdfjs-dist/cmaps/V.bcmap" with { type: "bytes" };

export const CMAPS = new Map<string, Uint8Array>([
  ["Adobe-GB1-UCS2", ADOBE_GB1_UCS2],
  ["Adobe-CNS1-UCS2", ADOBE_CNS1_UCS2],
  ["Adobe-Japan1-UCS2", ADOBE_JAPAN1_UCS2],
  ["Adobe-Korea1-UCS2", ADOBE_KOREA1_UCS2],
  ["GB-EUC-H", GB_EUC_H],
  ["GB-EUC-V", GB_EUC_V],
  ["GBpc-EUC-H", GBPC_EUC_H],
  ["GBpc-EUC-V", GBPC_EUC_V],
  ["GBK-EUC-H", GBK_EUC_H],
  ["GBK-EUC-V", GBK_EUC_V],
  ["GBKp-EUC-H", GBKP_EUC_H],
  ["GBKp-EUC-V", GBKP_EUC_V],
  ["GBK2K-H", GBK2K_H],
  ["GBK2K-V", GBK2K_V],
  ["UniGB-UCS2-H", UNIGB_UCS2_H],
  ["UniGB-UCS2-V", UNIGB_UCS2_V],
  ["UniGB-UTF16-H", UNIGB_UTF16_H],
  ["UniGB-UTF16-V", UNIGB_UTF16_V],
  ["B5pc-H", B5PC_H],
  ["B5pc-V", B5PC_V],
  ["HKscs-B5-H", HKSCS_B5_H],
  ["HKscs-B5-V", HKSCS_B5_V],
  ["ETen-B5-H", ETEN_B5_H],
  ["ETen-B5-V", ETEN_B5_V],
  ["ETenms-B5-H", ETENMS_B5_H],
  ["ETenms-B5-V", ETENMS_B5_V],
  ["CNS-EUC-H", CNS_EUC_H],
  ["CNS-EUC-V", CNS_EUC_V],
  ["UniCNS-UCS2-H", UNICNS_UCS2_H],
  ["UniCNS-UCS2-V", UNICNS_UCS2_V],
  ["UniCNS-UTF16-H", UNICNS_UTF16_H],
  ["UniCNS-UTF16-V", UNICNS_UTF16_V],
  ["90ms-RKSJ-H", JIS_90MS_RKSJ_H],
  ["90ms-RKSJ-V", JIS_90MS_RKSJ_V],
  ["90msp-RKSJ-H", JIS_90MSP_RKSJ_H],
  ["90msp-RKSJ-V", JIS_90MSP_RKSJ_V],
  ["Add-RKSJ-H", ADD_RKSJ_H],
  ["Add-RKSJ-V", ADD_RKSJ_V],
  ["EUC-H", EUC_H],
  ["EUC-V", EUC_V],
  ["Ext-RKSJ-H", EXT_RKSJ_H],
  ["Ext-RKSJ-V", EXT_RKSJ_V],
  ["UniJIS-UCS2-H", UNIJIS_UCS2_H],
  ["UniJIS-UCS2-V", UNIJIS_UCS2_V],
  ["UniJIS-UCS2-HW-H", UNIJIS_UCS2_HW_H],
  ["UniJIS-UCS2-HW-V", UNIJIS_UCS2_HW_V],
  ["UniJIS-UTF16-H", UNIJIS_UTF16_H],
  ["UniJIS-UTF16-V", UNIJIS_UTF16_V],
  ["KSC-EUC-H", KSC_EUC_H],
  ["KSC-EUC-V", KSC_EUC_V],
  ["KSCms-UHC-H", KSCMS_UHC_H],
  ["KSCms-UHC-V", KSCMS_UHC_V],
  ["KSCms-UHC-HW-H", KSCMS_UHC_HW_H],
  ["KSCms-UHC-HW-V", KSCMS_UHC_HW_V],
  ["UniKS-UCS2-H", UNIKS_UCS2_H],
  ["UniKS-UCS2-V", UNIKS_UCS2_V],
  ["UniKS-UTF16-H", UNIKS_UTF16_H],
  ["UniKS-UTF16-V", UNIKS_UTF16_V],
  ["83pv-RKSJ-H", JIS_83PV_RKSJ_H],
  ["90pv-RKSJ-H", JIS_90PV_RKSJ_H],
  ["KSCpc-EUC-H", KSCPC_EUC_H],
  ["H", H],
  ["V", V],
]);
