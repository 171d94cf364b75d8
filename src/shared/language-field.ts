import * as z from 'zod'
import { isLanguage, languages } from './language.ts'

const codes = Object.keys(languages).filter(isLanguage)

export const languageField = z.enum(codes, `Must be one of: ${codes.join(', ')}`)
