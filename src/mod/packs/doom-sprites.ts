// The sprites that a Doom game or mod has.

import { spritePictures } from '../../assets/doom-sprites.js';
import type { FileLookup } from '../../core/lookup.js';
import { framesOfPicture, viewsOfPicture } from '../../formats/game/doom-names.js';

/** The sprites of Doom and Doom II. */
const DOOM_SPRITES =
  `AMMO APBX APLS ARM1 ARM2 BAL1 BAL2 BAL7 BAR1 BBRN BEXP BFE1 BFE2 BFGF BFGG BFS1 BFUG BKEY BLUD BON1
  BON2 BOS2 BOSF BOSS BPAK BROK BRS1 BSKU BSPI CAND CBRA CELL CELP CEYE CHGF CHGG CLIP COL1 COL2 COL3 COL4 COL5 COL6 COLU
  CPOS CSAW CYBR ELEC FATB FATT FBXP FCAN FIRE FSKU GOR1 GOR2 GOR3 GOR4 GOR5 HDB1 HDB2 HDB3 HDB4 HDB5 HDB6 HEAD IFOG KEEN
  LAUN MANF MEDI MEGA MGUN MISF MISG MISL PAIN PINS PINV PISF PISG PLAS PLAY PLSE PLSF PLSG PLSS PMAP POB1 POB2 POL1 POL2
  POL3 POL4 POL5 POL6 POSS PSTR PUFF PUNG PVIS RKEY ROCK RSKU SARG SAWG SBOX SGN2 SHEL SHOT SHT2 SHTF SHTG SKEL SKUL SMBT
  SMGT SMIT SMRT SOUL SPID SPOS SSWV STIM SUIT TBLU TFOG TGRN TLMP TLP2 TRE1 TRE2 TRED TROO VILE YKEY YSKU`.split(
    /\s+/,
  );

/** The frames, such as `BON1C`, that have a picture in any of the folders and archives `places`. */
export function framesWithPictures(places: readonly string[], lookup: FileLookup): Set<string> {
  return new Set(places.flatMap((place) => spritePictures(place, lookup)).flatMap(framesOfPicture));
}

/** Those of them that have a picture for each side. */
export function framesWithRotations(places: readonly string[], lookup: FileLookup): Set<string> {
  const views = places.flatMap((place) => spritePictures(place, lookup)).flatMap(viewsOfPicture);
  return new Set(views.filter(({ rotation }) => rotation > 0).map(({ frame }) => frame));
}

/** The four-letter names of Doom's own sprites, and of those that have a picture in `places`. */
export function knownSprites(places: readonly string[], lookup: FileLookup): Set<string> {
  return new Set([...DOOM_SPRITES, ...Array.from(framesWithPictures(places, lookup), (frame) => frame.slice(0, 4))]);
}
